<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { Action } from '../client/action.svelte.ts';
  import { singly } from '../shared/clicks.ts';
  import { Go, Warning } from '../shared/icons.ts';
  import Problem from '../shared/Problem.svelte';
  import { view } from '../shared/view.svelte.ts';
  import { restore } from './changes.ts';
  import { filters } from './filters.svelte.ts';
  import { goThere } from './go-there.ts';
  import { selection } from './selection.svelte.ts';
  import Thumbnail from './Thumbnail.svelte';

  const { place, ontick }: { place: Place; ontick: (isRange: boolean) => void } = $props();
  const action = new Action();

  const ticked = $derived(selection.has(place.id));
  const where = $derived.by(() => {
    const { near } = filters;
    if (!near) return place.description || place.floor;
    return `${Math.hypot(place.x - near.x, place.y - near.y).toFixed(0)} m away`;
  });
</script>

<div class={['place', { ticked }]}>
  <div class="row">
    <label>
      <input
        type="checkbox"
        aria-label="Select {place.name}"
        checked={ticked}
        onclick={({ shiftKey }) => ontick(shiftKey)}
      />
    </label>
    <button class="open row grows" onclick={() => view.openPlace(place.id)}>
      <Thumbnail {place} />
      <span class="grows">
        <strong class="place-name one-line">{place.name}</strong>
        <span class="note one-line">
          {#if place.status === 'retired'}
            {place.id} · Retired{place.retiredReason ? `: ${place.retiredReason}` : ''}
          {:else if place.doubt}
            {place.id} · <span class="doubt" title={place.doubt}><Warning /> In doubt</span> · {where}
          {:else}
            {place.id} · {where}
          {/if}
        </span>
      </span>
    </button>
    {#if place.status === 'active'}
      <button
        class="button small quiet icon"
        aria-label="Go to {place.name}"
        title="Go there"
        onclick={() => action.run(() => goThere(place))}
      >
        <Go />
      </button>
    {:else}
      <button
        class="button small"
        aria-label="Restore {place.name}"
        onclick={singly(() => action.run(() => restore([place])))}
      >
        Restore
      </button>
    {/if}
  </div>
  <Problem message={action.error} />
</div>

<style>
  .place {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    margin: 0 6px 1px;
    padding: 6px 8px;
    border-radius: var(--radius-large);
  }
  .place:hover {
    background: var(--sunken);
  }
  .place.ticked {
    background: var(--blue-wash);
  }
  /* A target as tall as the row. */
  label {
    display: flex;
    margin: -6px -8px;
    padding: 19px 8px;
    user-select: none;
  }
  .open {
    gap: 10px;
  }
  .doubt {
    color: var(--amber);
    font-weight: 600;
  }
  .doubt :global(.lucide) {
    width: 12px;
    height: 12px;
    vertical-align: -1px;
  }
</style>
