<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { slowQuery } from '../client/query.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import Fetched from '../shared/Fetched.svelte';
  import { counted } from '../shared/format.ts';
  import { Question, Search } from '../shared/icons.ts';
  import PageTurner from '../shared/PageTurner.svelte';
  import DialogueFilters from './DialogueFilters.svelte';
  import Exchange from './Exchange.svelte';
  import { filters } from './filters.svelte.ts';

  const PAGE = 25;

  const wanted = $derived(JSON.stringify(filters.input));
  /** The last entry of each newer page. Another search starts from the newest again. */
  let cursors: string[] = $derived.by(() => {
    void wanted;
    return [];
  });
  // One entry more than a page tells whether there is another.
  const result = slowQuery(
    'dialogue.list',
    () => ({ ...filters.input, limit: PAGE + 1, before: cursors.at(-1) }),
    () => [live.changes.dialogue, live.changes.places],
  );
  const entries = $derived(result.value?.slice(0, PAGE) ?? []);
  const hasOlder = $derived((result.value?.length ?? 0) > PAGE);
  const words = $derived(filters.text.trim());
  const isNarrowed = $derived(words !== '' || filters.count > 0);
  const isBackwards = $derived(filters.to !== '' && filters.from > filters.to);

  let top: HTMLElement;

  function turnTo(next: string[]) {
    cursors = next;
    top.closest('.scrolls')?.scrollTo(0, 0);
  }
</script>

<DialogueFilters />
<p bind:this={top} class="unseen" aria-live="polite">
  {#if isNarrowed && !result.isPending}
    {hasOlder ? 'Over ' : ''}{counted(entries.length, 'question')} found
  {/if}
</p>
<div class="found">
  <Fetched {result}>
    <ul aria-label="Dialogue">
      {#each entries as request (request.id)}<li><Exchange {request} /></li>{/each}
    </ul>
    <PageTurner {result} size={PAGE} {cursors} onturn={turnTo} />
    {#if entries.length === 0 && isNarrowed}
      <Empty icon={Search} title="Nothing matches">
        {#if isBackwards}
          The dates end before they begin.
        {:else if words}
          No question, answer, goal or author has “{words}”{filters.count > 0
            ? ' under these filters'
            : ''}.
        {:else}
          No question passes these filters.
        {/if}
        {#if filters.count > 0}
          <button class="widen button small" onclick={() => filters.clear()}>
            Clear the filters
          </button>
        {/if}
      </Empty>
    {:else if entries.length === 0 && !result.isPending}
      <Empty icon={Question} title="No questions yet">
        Every question and its answer is kept here, with the places that came of it.
      </Empty>
    {/if}
  </Fetched>
</div>

<style>
  .found {
    display: grid;
    flex: 1 0 auto;
    grid-template-columns: minmax(0, 1fr);
  }
  li {
    padding: 12px 14px;
    border-bottom: 1px solid var(--line);
  }
  .widen {
    display: flex;
    margin: 10px auto 0;
  }
</style>
