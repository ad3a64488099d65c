<!-- The foot of an accepted alignment's dialog. -->
<script lang="ts">
  import type { Alignment } from '../../src-main/api/curation.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { MapIcon, Undo } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { offerUndo } from '../shared/undo.svelte.ts';

  const { alignment }: { alignment: Alignment } = $props();
  const changing = new Action();

  const showBy = ({ id, source, floor }: Alignment) =>
    changing.run(async () => {
      const { changeId } = await call('alignments.accept', { id, asFloorMap: true });
      offerUndo(`${floor} is drawn by the map from ${source}`, changeId);
    });

  const rollBack = ({ id, source }: Alignment) =>
    changing.run(async () => {
      const { changeId } = await call('alignments.rollBack', { id });
      offerUndo(`Rolled back the alignment of the map from ${source}`, changeId);
    });
</script>

<Problem message={changing.error} />
<div class="row wraps">
  <p class="note grows">
    Rolling back makes it pending again and pauses its robots. Places that were made under it go to
    review.
  </p>
  {#if !alignment.isFloorMap}
    <button class="button" onclick={() => showBy(alignment)}>
      <MapIcon />Draw the floor by this map
    </button>
  {/if}
  <button class="button" onclick={() => rollBack(alignment)}><Undo />Roll back</button>
</div>

<style>
  p {
    flex-basis: 260px;
    margin-right: 6px;
    text-align: end;
  }
</style>
