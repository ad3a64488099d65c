<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Floor } from '../../../src-main/api/records.ts';
  import { live } from '../../client/live.svelte.ts';
  import { MapIcon } from '../../shared/icons.ts';
  import { view } from '../../shared/view.svelte.ts';

  const { floor, children }: { floor: Floor; children?: Snippet } = $props();
</script>

<div class="floating row">
  <MapIcon />
  {#if live.floors.length > 1}
    <select
      aria-label="Floor"
      value={floor.name}
      onchange={(event) => view.chooseFloor(event.currentTarget.value)}
    >
      {#each live.floors as { id, name } (id)}<option value={name}>{name}</option>{/each}
    </select>
  {:else}
    <strong class="one-line">{floor.name}</strong>
  {/if}
  {@render children?.()}
</div>

<style>
  div {
    min-width: 0;
    max-width: 280px;
    height: 34px;
    margin-right: auto;
    padding: 0 10px;
    pointer-events: auto;
  }
  select {
    padding: 0;
    border: 0;
    font-weight: 600;
    text-overflow: ellipsis;
  }
</style>
