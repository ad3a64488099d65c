<script lang="ts" generics="Tab extends string">
  import type { Snippet } from 'svelte';
  import { compact } from './format.ts';

  interface Props {
    label: string;
    tabs: readonly Tab[];
    chosen: Tab;
    /** How many things wait for a person in a tab. */
    counts?: Partial<Record<Tab, number>>;
    children: Snippet;
  }
  let { label, tabs, chosen = $bindable(), counts, children }: Props = $props();
  const id = $props.id();

  function step({ key }: KeyboardEvent) {
    if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
    const index =
      (tabs.indexOf(chosen) + (key === 'ArrowLeft' ? tabs.length - 1 : 1)) % tabs.length;
    chosen = tabs[index]!;
    document.getElementById(`${id}-${index}`)?.focus();
  }
</script>

<div role="tablist" aria-label={label}>
  {#each tabs as tab, index (tab)}
    <button
      id="{id}-{index}"
      role="tab"
      aria-selected={tab === chosen}
      aria-controls={id}
      tabindex={tab === chosen ? 0 : -1}
      onclick={() => (chosen = tab)}
      onkeydown={step}
    >
      {tab}
      {#if counts?.[tab]}<span class="badge amber">{compact(counts[tab])}</span>{/if}
    </button>
  {/each}
</div>
<div {id} class="scrolls" role="tabpanel" tabindex="0" aria-label={chosen}>
  {@render children()}
</div>

<style>
  [role='tablist'] {
    display: flex;
    flex: none;
    gap: 16px;
    padding: 0 14px;
    box-shadow: inset 0 -1px var(--line);
  }
  button {
    display: flex;
    flex: none;
    align-items: center;
    gap: 5px;
    height: 40px;
    color: var(--muted);
    font-weight: 600;
    outline-offset: -2px;
  }
  .badge {
    height: 18px;
    padding: 0 6px;
  }
  button:hover {
    color: var(--text);
  }
  [aria-selected='true'] {
    color: var(--text);
    box-shadow: inset 0 -2px var(--text);
  }
  [role='tabpanel'] {
    display: flex;
    flex-direction: column;
  }
</style>
