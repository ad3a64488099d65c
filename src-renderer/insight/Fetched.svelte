<!-- A query's result, or why there is none. One that is being replaced is dimmed. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import Empty from '../shared/Empty.svelte';
  import { Spinner, Unplug } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import type { SlowQuery } from './slow-query.svelte.ts';

  const { result, children }: { result: SlowQuery<Value>; children: Snippet<[Value]> } = $props();
</script>

<div class="pane" aria-busy={result.isPending && !result.error}>
  {#if result.isPending && live.offline}
    <Empty icon={Unplug} title="The console is offline">This will load when it is back.</Empty>
  {:else if result.error && !live.offline}
    <div class="problem stack">
      <Problem message={result.error} /><button class="button small" onclick={result.retry}>
        Try again
      </button>
    </div>
  {:else if result.value === undefined}
    <p class="row note" role="status"><Spinner class="spins" />Loading…</p>
  {:else}
    {@render children(result.value)}
  {/if}
</div>

<style>
  .pane {
    transition: opacity 0.1s;
  }
  /* After a moment, so that a quick answer causes no flicker. */
  [aria-busy='true']:not(:has(> p)) {
    opacity: 0.45;
    transition-delay: 0.2s;
  }
  .problem {
    justify-items: center;
    margin: auto;
    padding: 14px;
  }
  p {
    margin: auto;
    padding: 24px;
  }
</style>
