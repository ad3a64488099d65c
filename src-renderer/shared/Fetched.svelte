<!-- A query's result, or why there is none. One that is being replaced is dimmed. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { live } from '../client/live.svelte.ts';
  import type { Query } from '../client/query.svelte.ts';
  import Empty from './Empty.svelte';
  import { Unplug } from './icons.ts';
  import Loading from './Loading.svelte';

  const { result, children }: { result: Query<Value>; children: Snippet<[Value]> } = $props();
</script>

<div
  class={['pane', { hasValue: result.value !== undefined }]}
  aria-busy={result.isPending && !result.error}
>
  {#if result.isPending && live.offline}
    <Empty icon={Unplug} title="The console is offline">This will load when it is back.</Empty>
  {:else if result.value === undefined || (result.error && !live.offline)}
    <Loading error={result.error} onretry={result.retry} />
  {:else}
    {@render children(result.value)}
  {/if}
</div>

<style>
  .pane {
    transition: opacity 0.1s;
  }
  /* After a moment, so that a quick answer causes no flicker. */
  .hasValue[aria-busy='true'] {
    opacity: 0.45;
    transition-delay: 0.2s;
  }
</style>
