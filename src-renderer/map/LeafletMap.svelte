<script lang="ts">
  import type * as L from 'leaflet';
  import { untrack, type Snippet } from 'svelte';
  import type { Point } from '../../src-main/api/records.ts';
  import { view } from '../shared/view.svelte.ts';
  import { setViewport, toPoint, Viewport } from './viewport.svelte.ts';

  interface Props {
    label: string;
    viewport: Viewport | undefined;
    onpick: (point: Point) => void;
    children: Snippet;
  }
  let { label, viewport = $bindable(), onpick, children }: Props = $props();
  setViewport(() => viewport!);

  function open(element: HTMLElement) {
    const opened = untrack(() => new Viewport(element));
    opened.map.on('click', ({ latlng, originalEvent }: L.LeafletMouseEvent) => {
      if (!(originalEvent.target as Element).closest('button')) onpick(toPoint(latlng));
    });
    opened.map.on('keydown', ({ originalEvent }: L.LeafletKeyboardEvent) => {
      const { key, target, repeat } = originalEvent;
      if (key === 'Enter' && target === element && !repeat) onpick(toPoint(opened.map.getCenter()));
    });
    viewport = opened;
    return () => opened.map.remove();
  }

  // Arrow keys and Enter point as well as the mouse does.
  $effect(() => {
    if (view.pointing) viewport?.map.getContainer().focus();
  });
</script>

<div class="leaflet" role="application" aria-label={label} {@attach open}></div>
{#if view.pointing}<span class="sights"></span>{/if}
{#if viewport}{@render children()}{/if}
