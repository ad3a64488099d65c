<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<div class="field">{@render children()}</div>

<style>
  div {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
    padding: 10px 18px;
    font-size: 12px;
    font-weight: 400;
  }
  div :global(:is(select, input[type='date'])) {
    width: auto;
    max-width: 260px;
    height: 28px;
    text-overflow: ellipsis;
  }
  div :global(select) {
    padding-right: 28px;
  }
</style>
