<!-- How something stands, with what can be done about it. Amber needs a person. -->
<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  interface Props {
    icon: Component;
    amber?: boolean;
    children: Snippet;
    actions?: Snippet;
  }
  const { icon: Icon, amber = false, children, actions }: Props = $props();
</script>

<div class={['notice', { amber }]}>
  <Icon />
  <p role={amber ? 'alert' : 'status'}>{@render children()}</p>
  {#if actions}<div class="row wraps">{@render actions()}</div>{/if}
</div>

<style>
  .notice {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 6px 7px;
    padding: 7px 9px;
    border-radius: var(--radius);
    background: var(--blue-wash);
    color: var(--blue);
    font-size: 12px;
  }
  .amber {
    background: var(--amber-wash);
    color: var(--amber);
  }
  .notice > :global(.lucide) {
    margin-top: 1px;
  }
  .row {
    grid-column: 2;
  }
  .row:not(:has(*)) {
    display: none;
  }
  .row :global(.button) {
    max-width: 100%;
  }
</style>
