<script lang="ts">
  import type { Duplicates } from '../../../src-main/api/curation.ts';
  import { Action } from '../../client/action.svelte.ts';
  import { singly } from '../../shared/clicks.ts';
  import { Merge } from '../../shared/icons.ts';
  import Problem from '../../shared/Problem.svelte';
  import { merge } from '../changes.ts';
  import { dismissals } from '../dismissals.svelte.ts';
  import { selection } from '../selection.svelte.ts';
  import KeepChoice from './KeepChoice.svelte';

  const { group }: { group: Duplicates } = $props();
  const merging = new Action();

  let chosenId = $state<string | null>(null);
  const keptId = $derived(chosenId ?? group.places[0]!.id);

  function mergeAll() {
    const { places } = group;
    void merging.run(() => merge(places, keptId).then(() => selection.set(places, false)));
  }
</script>

<div class="stack">
  <div class="row">
    <p class="grows">{group.reason}</p>
    <button class="button small" onclick={singly(() => dismissals.add(group))}>Not the same</button>
    <button class="button small primary" onclick={singly(mergeAll)}><Merge />Merge</button>
  </div>
  <Problem message={merging.error} />
  <KeepChoice places={group.places} bind:keptId={() => keptId, (id) => (chosenId = id)} />
</div>

<style>
  .stack {
    padding: 12px 18px;
  }
</style>
