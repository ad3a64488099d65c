<script lang="ts">
  import { untrack } from 'svelte';
  import { Action } from '../client/action.svelte.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { counted } from '../shared/format.ts';
  import Problem from '../shared/Problem.svelte';
  import { view, type BulkChange } from '../shared/view.svelte.ts';
  import { restore } from './changes.ts';
  import { selection } from './selection.svelte.ts';

  const MOST_MERGED = 100;
  const MOST_EDITED = 10_000;

  const restoring = new Action();
  const active = $derived(selection.places.filter(({ status }) => status === 'active'));
  const retired = $derived(selection.places.filter(({ status }) => status === 'retired'));
  const canMerge = $derived(
    selection.places.length > 1 &&
      selection.places.length <= MOST_MERGED &&
      active.length > 0 &&
      selection.places.every(({ floor }) => floor === active[0]!.floor),
  );

  // A shift is reckoned from where each place is now, also for those that the list does not show.
  const listed = query(
    'places.some',
    () => ({ ids: selection.places.slice(0, MOST_EDITED).map(({ id }) => id) }),
    () => live.changes.places,
  );
  $effect(() => {
    const { value } = listed;
    if (value) untrack(() => selection.refresh(value));
  });

  const open = (kind: BulkChange, places = selection.places) => (view.curating = { kind, places });
  const restoreAll = () => restoring.run(() => restore(retired).then(() => selection.clear()));
</script>

<div class="stack" role="group" aria-label="Selection">
  <div class="row">
    <strong class="grows" role="status">
      {counted(selection.places.length, 'place')} selected
    </strong>
    <button class="link" onclick={() => selection.clear()}>Clear</button>
  </div>
  <div class="actions row wraps">
    <button
      class="button small"
      title={canMerge
        ? undefined
        : `Select 2 to ${MOST_MERGED} places on one floor, one of them active`}
      disabled={!canMerge}
      onclick={() => open('merge')}
    >
      Merge
    </button>
    <button class="button small" onclick={() => open('describe')}>Describe</button>
    <button class="button small" onclick={() => open('shift')}>Shift</button>
    {#if active.length > 0}
      <button class="button small" onclick={() => open('retire', active)}>Retire</button>
    {/if}
    {#if retired.length > 0}<button class="button small" onclick={restoreAll}>Restore</button>{/if}
  </div>
  <Problem message={restoring.error} />
</div>

<style>
  .stack {
    gap: 6px;
    margin-top: auto;
    padding: 8px 14px 10px;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  .actions.row {
    gap: 4px;
  }
  .actions .button {
    flex: auto;
    padding: 0 4px;
  }
</style>
