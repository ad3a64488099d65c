<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { X } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { curation } from './curation.svelte.ts';

  const { place }: { place: Place } = $props();
  const undoing = new Action();

  const undo = () => undoing.run(() => curation.restore(place.id));
</script>

<div class="floating" role="status">
  <div class="row">
    <p class="grows place-name"><strong>{place.name}</strong> is retired.</p>
    <button class="button small" onclick={undo}>Undo</button>
    <button
      class="button small quiet icon"
      aria-label="Dismiss"
      onclick={() => (curation.justRetired = null)}
    >
      <X />
    </button>
  </div>
  <Problem message={undoing.error} />
</div>

<style>
  .floating {
    display: grid;
    gap: 6px;
    margin: 8px;
    padding: 6px 6px 6px 12px;
  }
</style>
