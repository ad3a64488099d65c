<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte';
  import { ChevronLeft, ChevronRight } from './icons.ts';

  const PAGE = 40;

  interface Props {
    label: string;
    items: readonly Item[];
    key: (item: Item) => string | number;
    row: Snippet<[Item]>;
    /** The index of an item whose page is turned to whenever it changes. */
    current?: number;
    /** Given if there are more items than these. Called on turning to their last page. */
    onend?: () => void;
  }
  const { label, items, key, row, current = 0, onend }: Props = $props();

  let list: HTMLElement;
  let wanted = $derived(Math.floor(current / PAGE));
  const lastPage = $derived(Math.max(0, Math.ceil(items.length / PAGE) - 1));
  const page = $derived(Math.min(wanted, lastPage));
  const shown = $derived(items.slice(page * PAGE, (page + 1) * PAGE));

  function turn(by: number) {
    wanted = page + by;
    if (wanted === lastPage) onend?.();
    list.closest('.scrolls')?.scrollTo(0, 0);
  }
</script>

<ul bind:this={list} aria-label={label}>
  {#each shown as item (key(item))}<li>{@render row(item)}</li>{/each}
</ul>
{#if lastPage > 0}
  <div class="row">
    <span class="note grows">
      {page * PAGE + 1}–{page * PAGE + shown.length} of {onend ? 'over ' : ''}{items.length}
    </span>
    <button
      class="button small icon"
      aria-label="Previous page"
      disabled={page === 0}
      onclick={() => turn(-1)}
    >
      <ChevronLeft />
    </button>
    <button
      class="button small icon"
      aria-label="Next page"
      disabled={page === lastPage}
      onclick={() => turn(1)}
    >
      <ChevronRight />
    </button>
  </div>
{/if}

<style>
  .row {
    padding: 10px 14px;
  }
</style>
