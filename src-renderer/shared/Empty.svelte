<script lang="ts">
  import type { Component, Snippet } from 'svelte';

  const {
    icon: Icon,
    title,
    children,
  }: { icon: Component; title: string; children: Snippet } = $props();
</script>

<div class="empty">
  <span class="icon"><Icon /></span>
  <strong>{title}</strong>
  <p class="note">{@render children()}</p>
</div>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: 4px;
    max-width: 310px;
    margin: auto;
    padding: 24px;
    text-align: center;
    text-wrap: pretty;
  }
  .icon {
    display: grid;
    place-items: center;
    width: 36px;
    height: 36px;
    margin-bottom: 4px;
    border-radius: 50%;
    background: var(--sunken);
    color: var(--muted);
  }
</style>
