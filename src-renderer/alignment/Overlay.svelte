<!-- The new map's walls over the floor's, with the floor's places. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { AlignmentPreview } from '../../src-main/api/curation.ts';
  import type { Place, Point } from '../../src-main/api/records.ts';
  import { freeOutline, type Grid } from '../map/grid.ts';
  import GridLayer from '../map/GridLayer.svelte';
  import LeafletMap from '../map/LeafletMap.svelte';
  import Marker from '../map/Marker.svelte';
  import type { Viewport } from '../map/viewport.svelte.ts';
  import ZoomButtons from '../map/ZoomButtons.svelte';
  import { placed } from './maps.svelte.ts';
  import PlacePins from './PlacePins.svelte';
  import WallLayer from './WallLayer.svelte';

  interface Props {
    map: Grid | null | undefined;
    floor: Grid | null | undefined;
    places: Place[];
    preview: AlignmentPreview | undefined;
    /** A place to bring into view. */
    picked: Point | null;
  }
  const { map, floor, places, preview, picked }: Props = $props();
  let viewport = $state.raw<Viewport>();
  let showsNew = $state(true);

  const laid = $derived(map && preview && placed(map, preview.transform));

  function fit() {
    const shown = laid ?? floor;
    if (shown) viewport?.fit(freeOutline(shown));
  }

  $effect(() => {
    if ((laid ?? floor) && viewport && !viewport.moved) untrack(fit);
  });
  $effect(() => {
    if (picked) untrack(() => viewport?.reveal([picked]));
  });
</script>

<div class="map-pane">
  <LeafletMap label="The new map over the floor’s" bind:viewport>
    {#if floor}
      <GridLayer grid={floor} />
      <WallLayer grid={floor} ink="var(--floor-ink)" pixels={4} pane="tilePane" />
    {/if}
    {#if laid && showsNew}
      <WallLayer grid={laid} ink="var(--new-ink)" pixels={0.6} pane="overlayPane" />
    {/if}
    <PlacePins {places} {preview} />
    {#if picked}
      {#key picked}<Marker at={picked} layer="ring"><span class="ring"></span></Marker>{/key}
    {/if}
    <div class="legend floating row">
      <span class="row"><i style:background="var(--floor-ink)"></i>The floor’s walls</span>
      <label class="row">
        <i class="thin" style:background="var(--new-ink)"></i>The new map’s
        <input type="checkbox" bind:checked={showsNew} />
      </label>
    </div>
    <ZoomButtons onfit={fit} />
  </LeafletMap>
</div>

<style>
  .map-pane {
    --floor-ink: light-dark(#7fc4e6, #2f7ea6);
    --new-ink: light-dark(#b3126f, #ff9ad5);
  }
  .legend {
    position: absolute;
    top: 10px;
    left: 10px;
    gap: 16px;
    padding: 6px 12px;
    font-size: 12px;
  }
  .legend .row {
    gap: 6px;
  }
  i {
    width: 18px;
    height: 6px;
  }
  .thin {
    height: 3px;
  }
</style>
