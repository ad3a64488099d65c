<script lang="ts">
  import type { AlignmentPreview } from '../../src-main/api/curation.ts';
  import type { Place } from '../../src-main/api/records.ts';
  import { layOutPins } from '../map/labels.ts';
  import Marker from '../map/Marker.svelte';
  import { getViewport, toLatLng } from '../map/viewport.svelte.ts';

  const { places, preview }: { places: Place[]; preview?: AlignmentPreview } = $props();
  const viewport = getViewport()();

  const fates = $derived(new Map(preview?.places.map((place) => [place.id, place])));
  const rank = ({ id }: Place) => (fates.get(id)?.doubt ? 0 : 1);
  const pins = $derived.by(() => {
    const near = viewport.bounds.pad(0.1);
    const inView = places.filter((place) => near.contains(toLatLng(place)));
    inView.sort((a, b) => rank(a) - rank(b));
    return layOutPins(inView, 2 ** viewport.zoom);
  });
</script>

{#each pins as { place, side } (place.id)}
  {const fate = $derived(fates.get(place.id))}
  <Marker at={place} layer="place">
    <span
      class={['place-pin', { doubted: fate?.doubt, uncovered: fate?.isCovered === false }]}
      title={place.name}
    >
      {#if side}<span class="map-label place-name one-line {side}">{place.name}</span>{/if}
    </span>
  </Marker>
{/each}

<style>
  .uncovered {
    --pin: var(--muted);
  }
</style>
