<!-- Keeps a fault in one part of the page from the rest, and above all from Stop. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../src-main/api/errors.ts';
  import Problem from './Problem.svelte';

  const { name, children }: { name: string; children: Snippet } = $props();
</script>

<svelte:boundary onerror={(error) => reportError(error)}>
  {@render children()}
  {#snippet failed(error, reset)}
    <div class="stack">
      <Problem message="{name} could not be shown: {messageOf(error)}. Stop all still works." />
      <button class="button small" onclick={reset}>Try again</button>
    </div>
  {/snippet}
</svelte:boundary>

<style>
  div {
    justify-items: start;
    padding: 14px;
  }
</style>
