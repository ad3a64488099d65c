<script lang="ts">
  import type { Floor } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { Fit, MapIcon, MapPinPlus, Minus, Plus } from '../shared/icons.ts';
  import { view } from '../shared/view.svelte.ts';
  import { getViewport } from './viewport.svelte.ts';

  const { floor, onfit, onaddplace }: { floor: Floor; onfit: () => void; onaddplace: () => void } =
    $props();
  const { map } = getViewport()();
</script>

{#if !view.pointing}
  <div class="top row">
    <div class="floor floating row">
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
    </div>
    <div class="floating">
      <button class="button quiet" onclick={onaddplace}><MapPinPlus />Add a place</button>
    </div>
  </div>
{/if}

<div class="zoom floating">
  <button
    class="button quiet icon"
    aria-label="Zoom out"
    title="Zoom out"
    onclick={() => map.zoomOut()}
  >
    <Minus />
  </button>
  <button
    class="button quiet icon"
    aria-label="Zoom in"
    title="Zoom in"
    onclick={() => map.zoomIn()}
  >
    <Plus />
  </button>
  <button
    class="button quiet icon"
    aria-label="Fit the floor"
    title="Fit the floor"
    onclick={onfit}
  >
    <Fit />
  </button>
</div>

<style>
  .top {
    position: absolute;
    inset: 10px 10px auto;
    justify-content: space-between;
    pointer-events: none;
  }
  .floating {
    display: flex;
    pointer-events: auto;
  }
  .floor {
    min-width: 0;
    max-width: 280px;
    height: 34px;
    padding: 0 12px 0 10px;
  }
  select {
    padding: 0;
    border: 0;
    font-weight: 600;
    text-overflow: ellipsis;
  }
  .zoom {
    position: absolute;
    right: 10px;
    bottom: 10px;
  }
  .button {
    border-radius: 9px;
    color: var(--text);
  }
</style>
