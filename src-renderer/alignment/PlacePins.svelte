<script lang="ts">
  import type { AlignmentPreview } from '../../src-main/api/curation.ts';
  import { layOutPins } from '../map/labels.ts';
  import Marker from '../map/Marker.svelte';
  import { getViewport, toLatLng } from '../map/viewport.svelte.ts';

  const { places }: Pick<AlignmentPreview, 'places'> = $props();
  const viewport = getViewport()();

  const pins = $derived.by(() => {
    const near = viewport.bounds.pad(0.1);
    const inView = places.filter((place) => near.contains(toLatLng(place)));
    inView.sort((a, b) => Number(b.doubt !== null) - Number(a.doubt !== null));
    return layOutPins(inView, 2 ** viewport.zoom);
  });
</script>

{#each pins as { place, side } (place.id)}
  <Marker at={place} layer="place">
    <span
      class={['place-pin', { doubted: place.doubt, uncovered: !place.isCovered }]}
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
