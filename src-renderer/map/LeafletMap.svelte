<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { view } from '../shared/view.svelte.ts';
  import { setViewport, Viewport } from './viewport.svelte.ts';

  interface Props {
    label: string;
    viewport: Viewport | undefined;
    children: Snippet;
  }
  let { label, viewport = $bindable(), children }: Props = $props();
  setViewport(() => viewport!);

  function open(element: HTMLElement) {
    const opened = untrack(() => new Viewport(element));
    viewport = opened;
    return () => opened.map.remove();
  }

  $effect(() => {
    viewport?.map.doubleClickZoom[view.tool ? 'disable' : 'enable']();
  });
</script>

<div class="leaflet" role="application" aria-label={label} {@attach open}></div>
<span class="sights"></span>
{#if viewport}{@render children()}{/if}
