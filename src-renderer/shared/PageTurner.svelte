<!-- Newer and Older, for a list that is fetched a page at a time. Nothing, if one page holds it all. -->
<script lang="ts">
  import type { Query } from '../client/query.svelte.ts';
  import { ChevronLeft, ChevronRight } from './icons.ts';

  interface Props {
    /** Asked for one entry more than `size`, which tells whether there is an older page. */
    result: Query<{ id: string }[]>;
    size: number;
    /** The last entry of each newer page. */
    cursors: string[];
    onturn: (cursors: string[]) => void;
  }
  const { result, size, cursors, onturn }: Props = $props();
  const entries = $derived(result.value ?? []);
  const hasOlder = $derived(entries.length > size);

  function older() {
    // Until this page has come, its last entry is that of another.
    if (!result.isPending) onturn([...cursors, entries[size - 1]!.id]);
  }
</script>

{#if hasOlder || cursors.length > 0}
  <div class="pages row">
    <button
      class="button small"
      disabled={cursors.length === 0}
      onclick={() => onturn(cursors.slice(0, -1))}
    >
      <ChevronLeft />Newer
    </button>
    <button class="button small" disabled={!hasOlder} onclick={older}>Older<ChevronRight /></button>
  </div>
{/if}

<style>
  .pages {
    flex: none;
    justify-content: space-between;
    padding: var(--padding, 9px 14px);
  }
</style>
