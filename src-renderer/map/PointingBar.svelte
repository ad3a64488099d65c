<script lang="ts">
  import { Crosshair } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';

  const { prompt }: { prompt: string } = $props();

  const leave = () => (view.pointing = null);

  function onkeydowncapture({ key }: KeyboardEvent) {
    if (key === 'Escape' && !view.covered) leave();
  }
</script>

<svelte:window {onkeydowncapture} />

<div class="floating row" role="status">
  <Crosshair />
  <strong class="grows">{prompt}</strong>
  <button class="button small" aria-keyshortcuts="Escape" onclick={leave}>
    Cancel <kbd class="note">Esc</kbd>
  </button>
</div>

<style>
  div {
    padding: 4px 4px 4px 12px;
    border-color: transparent;
    background: var(--amber-fill);
    color: var(--on-amber);
  }
  button {
    border-color: transparent;
  }
  kbd {
    font-family: inherit;
  }
</style>
