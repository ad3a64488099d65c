<script lang="ts">
  import { Fit, Minus, Plus } from '../shared/icons.ts';
  import { getViewport } from './viewport.svelte.ts';

  const { onfit }: { onfit: () => void } = $props();
  const { map } = getViewport()();
</script>

<div class="zoom floating">
  <button
    class="button quiet icon"
    aria-label="Zoom out"
    title="Zoom out"
    onclick={() => map.zoomOut()}
  >
    <Minus />
  </button>
  <button
    class="button quiet icon"
    aria-label="Zoom in"
    title="Zoom in"
    onclick={() => map.zoomIn()}
  >
    <Plus />
  </button>
  <button
    class="button quiet icon"
    aria-label="Fit the floor"
    title="Fit the floor"
    onclick={onfit}
  >
    <Fit />
  </button>
</div>

<style>
  .zoom {
    position: absolute;
    right: 10px;
    bottom: 10px;
    display: flex;
  }
  .button {
    border-radius: 9px;
    color: var(--text);
  }
</style>
