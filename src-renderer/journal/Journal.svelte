<!-- Changes to the memory, newest first: all of them, or one place's. -->
<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { History } from '../shared/icons.ts';
  import Loading from '../shared/Loading.svelte';
  import PageTurner from '../shared/PageTurner.svelte';
  import Problem from '../shared/Problem.svelte';
  import JournalEntry from './JournalEntry.svelte';

  const { placeId, pageSize = 25 }: { placeId?: string; pageSize?: number } = $props();

  /** The last entry of each newer page. */
  let cursors = $state.raw<string[]>([]);
  // One entry more than a page tells whether there is another.
  const journal = query(
    'journal.list',
    () => ({ placeId, limit: pageSize + 1, before: cursors.at(-1) }),
    () => live.changes.journal,
  );
  const changes = $derived(journal.value?.slice(0, pageSize) ?? []);

  let list: HTMLElement;

  function turnTo(next: string[]) {
    cursors = next;
    if (!placeId) list.closest('.scrolls')?.scrollTo(0, 0);
  }
</script>

<Problem message={journal.error} />
{#if !journal.value && !journal.error}<Loading />{/if}
<div class={{ whole: !placeId }}>
  <ul bind:this={list} aria-label={placeId ? 'History' : 'Journal'}>
    {#each changes as change (change.id)}
      <li><JournalEntry {change} withLinks={!placeId} /></li>
    {/each}
  </ul>
  <PageTurner result={journal} size={pageSize} {cursors} onturn={turnTo} />
</div>
{#if journal.value?.length === 0}
  <Empty icon={History} title="No changes yet">
    Every change to the memory is listed here with who made it and when, and can be undone.
  </Empty>
{/if}

<style>
  div:not(.whole) {
    --padding: 0 0 8px;
  }
  li {
    padding-bottom: 8px;
  }
  .whole li {
    padding: 9px 14px;
    border-bottom: 1px solid var(--line);
  }
</style>
