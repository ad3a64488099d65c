<script lang="ts">
  import { untrack } from 'svelte';
  import type { StuckSpot } from '../../../src-main/api/insight-methods.ts';
  import type { Floor } from '../../../src-main/api/records.ts';
  import { unpacked } from '../../alignment/maps.svelte.ts';
  import { live } from '../../client/live.svelte.ts';
  import { query } from '../../client/query.svelte.ts';
  import { freeOutline } from '../../map/grid.ts';
  import GridLayer from '../../map/GridLayer.svelte';
  import LeafletMap from '../../map/LeafletMap.svelte';
  import Marker from '../../map/Marker.svelte';
  import type { Viewport } from '../../map/viewport.svelte.ts';
  import ZoomButtons from '../../map/ZoomButtons.svelte';
  import { compact, counted } from '../../shared/format.ts';
  import Problem from '../../shared/Problem.svelte';
  import { causesOf, nameOf } from './spots.ts';

  const PIXELS = { least: 22, most: 48, crowded: 10 };

  interface Props {
    floor: Floor;
    /** Worst first. */
    spots: StuckSpot[];
    chosen: StuckSpot | undefined;
    onchoose: (spot: StuckSpot) => void;
  }
  const { floor, spots, chosen, onchoose }: Props = $props();
  let viewport = $state.raw<Viewport>();

  const packed = query(
    'floors.map',
    () => ({ id: floor.id }),
    () => floor.mapRevision,
  );
  const grid = unpacked(() => packed.value);

  /** A disc grows with its count. One that would overlap a worse one is a dot until the map is zoomed. */
  const discs = $derived.by(() => {
    const scale = 2 ** (viewport?.zoom ?? 0);
    const worst = Math.max(5, spots[0]?.count ?? 0);
    const laid: { spot: StuckSpot; size: number }[] = [];
    for (const spot of spots) {
      const size =
        PIXELS.least + (PIXELS.most - PIXELS.least) * Math.sqrt((spot.count - 1) / worst);
      const isCrowded = laid.some(
        (other) =>
          Math.hypot(other.spot.x - spot.x, other.spot.y - spot.y) * scale <
          (other.size + size) / 2,
      );
      laid.push({ spot, size: isCrowded && spot !== chosen ? PIXELS.crowded : size });
    }
    return laid;
  });

  const fit = () => viewport?.fit([...(grid.value ? freeOutline(grid.value) : []), ...spots]);

  $effect(() => {
    if (grid.value !== undefined && viewport && !viewport.moved) untrack(fit);
  });
  $effect(() => {
    if (chosen) untrack(() => viewport?.uncover(chosen, 0));
  });
</script>

<div class="map-pane">
  <LeafletMap label="Stuck spots on {floor.name}" bind:viewport>
    {#if grid.value}<GridLayer grid={grid.value} />{/if}
    {#each discs as { spot, size } (spot)}
      {const isDot = $derived(size === PIXELS.crowded)}
      <Marker at={spot} layer={spot === chosen ? 'prompt' : isDot ? 'door' : 'place'}>
        <!-- The keyboard reaches spots by their list. -->
        <button
          class={{ chosen: spot === chosen }}
          style:width="{size}px"
          tabindex="-1"
          title="{nameOf(spot)}: {counted(spot.count, 'holdup')}. {causesOf(spot)}"
          onclick={() => onchoose(spot)}
        >
          {isDot ? '' : compact(spot.count)}
        </button>
      </Marker>
    {/each}
    <div class="map-messages">
      {#if grid.value === null}<p class="badge">This floor has no map.</p>{/if}
      <Problem message={live.offline ? null : packed.error} />
    </div>
    <ZoomButtons onfit={fit} />
  </LeafletMap>
</div>

<style>
  .map-pane {
    min-height: 260px;
  }
  button {
    aspect-ratio: 1;
    border-radius: 50%;
    background: var(--amber-fill);
    box-shadow: 0 0 0 4px color-mix(in srgb, var(--amber-fill) 28%, transparent);
    color: var(--on-amber);
    font-size: 11.5px;
    font-weight: 600;
    text-align: center;
    white-space: nowrap;
    pointer-events: auto;
  }
  .chosen {
    box-shadow:
      0 0 0 2px var(--surface),
      0 0 0 4px var(--text);
  }
</style>
