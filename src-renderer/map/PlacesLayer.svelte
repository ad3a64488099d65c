<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { view } from '../shared/view.svelte.ts';
  import { layOutPins } from './labels.ts';
  import Marker from './Marker.svelte';
  import { getViewport, toLatLng } from './viewport.svelte.ts';

  const { places }: { places: Place[] } = $props();
  const viewport = getViewport()();

  const rank = (place: Place) =>
    place.id === view.placeId ? 0 : place.origin === 'landmark' ? 2 : 1;

  const pins = $derived.by(() => {
    const near = viewport.bounds.pad(0.1);
    const inView = places.filter((place) => near.contains(toLatLng(place)));
    return layOutPins(
      inView.sort((a, b) => rank(a) - rank(b)),
      2 ** viewport.zoom,
    );
  });
</script>

{#each pins as { place, side } (place.id)}
  <Marker at={place} layer="place">
    <!-- The keyboard reaches places by their list. -->
    <button
      class={['place-pin', place.origin, { chosen: place.id === view.placeId }]}
      tabindex="-1"
      aria-label={place.name}
      title={place.name}
      onclick={() => view.openPlace(place.id)}
    >
      {#if side}<span class="map-label place-name one-line {side}">{place.name}</span>{/if}
    </button>
  </Marker>
{/each}
