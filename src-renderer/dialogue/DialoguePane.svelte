<script lang="ts">
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { ChevronLeft, ChevronRight, Question } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import Exchange from './Exchange.svelte';

  const PAGE = 25;

  /** The last entry of each newer page. */
  let cursors = $state.raw<string[]>([]);
  // One entry more than a page tells whether there is another.
  const dialogue = query(
    'dialogue.list',
    () => ({ limit: PAGE + 1, before: cursors.at(-1) }),
    () => [live.changes.dialogue, live.changes.places],
  );
  const entries = $derived(dialogue.value?.slice(0, PAGE) ?? []);
  const hasOlder = $derived((dialogue.value?.length ?? 0) > PAGE);

  let list: HTMLElement;

  function turnTo(next: string[]) {
    cursors = next;
    list.closest('.scrolls')?.scrollTo(0, 0);
  }
  const newer = () => turnTo(cursors.slice(0, -1));
  const older = () => turnTo([...cursors, entries.at(-1)!.id]);
</script>

<Problem message={dialogue.error} />
<ul bind:this={list} aria-label="Dialogue">
  {#each entries as request (request.id)}<li><Exchange {request} /></li>{/each}
</ul>
{#if hasOlder || cursors.length > 0}
  <div class="row">
    <button class="button small" disabled={cursors.length === 0} onclick={newer}>
      <ChevronLeft />Newer
    </button>
    <button class="button small" disabled={!hasOlder} onclick={older}>Older<ChevronRight /></button>
  </div>
{:else if dialogue.value?.length === 0}
  <Empty icon={Question} title="No questions yet">
    Every question and its answer is kept here, with the places that came of it.
  </Empty>
{/if}

<style>
  li {
    padding: 12px 14px;
    border-bottom: 1px solid var(--line);
  }
  .row {
    justify-content: space-between;
    padding: 10px 14px;
  }
</style>
