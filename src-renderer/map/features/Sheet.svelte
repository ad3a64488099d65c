<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import type { Point } from '../../../src-main/api/records.ts';
  import { borrowFocus } from '../../shared/focus.ts';
  import { X } from '../../shared/icons.ts';
  import { getViewport } from '../viewport.svelte.ts';

  const WIDTH = 256;

  interface Props {
    title: string;
    /** The spot that it tells of, which it must not hide. */
    about?: Point;
    hidden?: boolean;
    onclose: () => void;
    children: Snippet;
  }
  const { title, about, hidden = false, onclose, children }: Props = $props();
  const viewport = getViewport()();

  onMount(() => {
    if (about) viewport.uncover(about, WIDTH);
  });
</script>

<section
  class="floating"
  aria-label={title}
  tabindex="-1"
  {hidden}
  style:width="{WIDTH}px"
  {@attach borrowFocus}
>
  <div class="title row">
    <h3 class="grows one-line" {title}>{title}</h3>
    <button class="button small quiet icon" aria-label="Close" onclick={onclose}><X /></button>
  </div>
  <div class="body stack">{@render children()}</div>
</section>

<style>
  section {
    justify-self: end;
    max-width: 100%;
    outline: none;
  }
  .title {
    padding: 5px 5px 2px 12px;
  }
  .body {
    max-height: max(220px, 100dvh - 400px);
    padding: 2px 12px 12px;
    overflow-y: auto;
  }
</style>
