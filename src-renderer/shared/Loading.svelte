<!-- In place of something that has yet to come, or why it has not. A quick answer never shows it. -->
<script lang="ts">
  import { Spinner } from './icons.ts';
  import Problem from './Problem.svelte';

  const { error = null, words = 'Loading…' }: { error?: string | null; words?: string } = $props();
</script>

<div>
  {#if error}<Problem message={error} />{:else}
    <p class="row note late" role="status"><Spinner class="spins" />{words}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    flex: 1;
    place-content: center;
    min-height: 160px;
    padding: 16px 18px;
  }
</style>
