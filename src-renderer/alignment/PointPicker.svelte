<!-- One of the two maps on which the operator marks the same two spots. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Point } from '../../src-main/api/records.ts';
  import { freeOutline, type Grid } from '../map/grid.ts';
  import GridLayer from '../map/GridLayer.svelte';
  import LeafletMap from '../map/LeafletMap.svelte';
  import Marker from '../map/Marker.svelte';
  import { Pointer } from '../map/tools/pointer.svelte.ts';
  import type { Viewport } from '../map/viewport.svelte.ts';
  import ZoomButtons from '../map/ZoomButtons.svelte';
  import { Check } from '../shared/icons.ts';

  const LETTERS = ['A', 'B'];

  interface Props {
    title: string;
    grid: Grid | null | undefined;
    points: (Point | null)[];
  }
  let { title, grid, points = $bindable() }: Props = $props();
  let viewport = $state.raw<Viewport>();
  /** The point that a click places. */
  let chosen = $state(Math.max(0, points.indexOf(null)));

  function onpick(point: Point) {
    points = points.with(chosen, point);
    if (points.includes(null)) chosen = points.indexOf(null);
  }

  const fit = () => grid && viewport?.fit(freeOutline(grid));

  $effect(() => viewport && new Pointer().follow(viewport, () => ({ onpick })));
  $effect(() => {
    if (grid && viewport && !viewport.moved) untrack(fit);
  });
</script>

<section class="pane" aria-label={title}>
  <div class="title row">
    <h3 class="grows one-line" {title}>{title}</h3>
    <span class="note" role="status">
      Click to {points[chosen] ? 'move' : 'place'}
      <span class="unseen">{LETTERS[chosen]}</span>
    </span>
    {#each LETTERS as letter, index (letter)}
      <button
        class={['button small', { attention: index === chosen }]}
        aria-label="Point {letter}"
        aria-pressed={index === chosen}
        onclick={() => (chosen = index)}
      >
        {letter}{#if points[index]}<Check />{/if}
      </button>
    {/each}
  </div>
  <div class="map-pane">
    <LeafletMap label="Points on {title}" bind:viewport>
      {#if grid}<GridLayer {grid} />{/if}
      {#each points as point, index (index)}
        {#if point}
          <Marker at={point} layer="prompt">
            <span class="point"><b>{LETTERS[index]}</b></span>
          </Marker>
        {/if}
      {/each}
      <div class="pointing map-messages">
        {#if grid === null}<p class="badge">This floor has no map to point at.</p>{/if}
      </div>
      <ZoomButtons onfit={fit} />
    </LeafletMap>
  </div>
</section>

<style>
  .title {
    flex: none;
    gap: 6px;
    height: 42px;
    padding: 0 10px 0 18px;
    border-bottom: 1px solid var(--line);
  }
  .title button {
    width: 50px;
  }
  section .map-pane::after {
    content: none;
  }
  .point {
    width: 16px;
    height: 16px;
    border: 2px solid var(--amber);
    border-radius: 50%;
    background: radial-gradient(var(--amber) 1.5px, #f7b63855 2px);
  }
  b {
    position: absolute;
    bottom: 13px;
    left: 13px;
    width: 18px;
    border-radius: 9px 9px 9px 2px;
    background: var(--amber-fill);
    color: var(--on-amber);
    font-size: 12px;
    line-height: 18px;
    text-align: center;
  }
</style>
