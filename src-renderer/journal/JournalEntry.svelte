<script lang="ts">
  import type { Change } from '../../src-main/api/curation.ts';
  import { Action } from '../client/action.svelte.ts';
  import { call } from '../client/http.ts';
  import { singly } from '../shared/clicks.ts';
  import { moment } from '../shared/format.ts';
  import { Lock, Redo, Undo } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { undo } from '../shared/undo.svelte.ts';
  import { view } from '../shared/view.svelte.ts';

  const MOST_LINKS = 4;

  const { change, withLinks }: { change: Change; withLinks: boolean } = $props();
  const undoing = new Action();

  /** Both an undo and a redo undo an entry, so only the wording tells which this is. */
  const isUndo = $derived(change.undoes !== null && change.summary.startsWith('Undid'));
  const verb = $derived(isUndo ? 'Redo' : 'Undo');

  const reverse = () =>
    undoing.run(async () => {
      await call('journal.undo', { id: change.id });
      // The toast may be offering the same.
      undo.offer = null;
    });
</script>

<div class="entry">
  <p class={{ undone: change.undoneBy }}>{change.summary}</p>
  <p class="row wraps note">
    {change.author} · {moment(change.madeAt)}
    {#if withLinks && change.placeIds.length <= MOST_LINKS}
      {#each change.placeIds as id (id)}
        <button class="link" aria-label="Open {id}" onclick={() => view.openPlace(id)}>{id}</button>
      {/each}
    {/if}
  </p>
  {#if change.isFinal}
    <span class="badge" title="This cannot be undone"><Lock />Final</span>
  {:else if change.undoneBy}
    <span class="badge">{isUndo ? 'Redone' : 'Undone'}</span>
  {:else}
    <button class="button small" aria-label="{verb}: {change.summary}" onclick={singly(reverse)}>
      {#if isUndo}<Redo />{:else}<Undo />{/if}{verb}
    </button>
  {/if}
  {#if undoing.error}<div class="refusal"><Problem message={undoing.error} /></div>{/if}
</div>

<style>
  .entry {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: start;
    gap: 1px 10px;
  }
  p {
    grid-column: 1;
  }
  .row.wraps {
    grid-column: 1 / -1;
    gap: 0 8px;
  }
  .badge,
  .button {
    grid-area: 1 / 2;
    /* It may be taller than a summary of one line. */
    margin: -3px 0;
  }
  .undone {
    color: var(--muted);
  }
  .refusal {
    grid-column: 1 / -1;
    margin-top: 5px;
  }
</style>
