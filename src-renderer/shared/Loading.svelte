<!-- In place of something that has yet to come, or why it has not. A quick answer never shows it. -->
<script lang="ts">
  import { Spinner } from './icons.ts';
  import Problem from './Problem.svelte';

  interface Props {
    error?: string | null;
    words?: string;
    onretry?: () => void;
  }
  const { error = null, words = 'Loading…', onretry }: Props = $props();
</script>

<div>
  {#if error}
    <Problem message={error} />
    {#if onretry}<button class="button small" onclick={onretry}>Try again</button>{/if}
  {:else}
    <p class="row note late" role="status"><Spinner class="spins" />{words}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    place-content: center;
    justify-items: center;
    gap: 8px;
    min-height: 160px;
    padding: 16px 18px;
  }
</style>
