<script lang="ts">
  import type { Place } from '../../src-main/api/records.ts';
  import { selection } from '../places/selection.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import Heading from './Heading.svelte';
  import { layOutPins } from './labels.ts';
  import Marker from './Marker.svelte';
  import { getViewport, toLatLng } from './viewport.svelte.ts';

  const { places }: { places: Place[] } = $props();
  const viewport = getViewport()();

  function rank({ id, doubt, origin }: Place): number {
    if (id === view.chosenPlaceId) return 0;
    if (doubt || selection.has(id)) return 1;
    return origin === 'landmark' ? 3 : 2;
  }

  function open({ id, doubt }: Place) {
    if (doubt && view.memoryTab === 'Review') view.review(id);
    else view.openPlace(id);
  }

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
  {const chosen = $derived(place.id === view.chosenPlaceId)}
  <Marker at={place} layer="place">
    <!-- The keyboard reaches places by their list. -->
    <button
      class={[
        'place-pin',
        place.origin,
        { chosen, doubted: place.doubt, ticked: selection.has(place.id) },
      ]}
      tabindex="-1"
      aria-label={place.name}
      title={place.doubt ? `${place.name}. In doubt: ${place.doubt}` : place.name}
      onclick={() => open(place)}
    >
      {#if chosen}<Heading yaw={place.yaw} />{/if}
      {#if side}<span class="map-label place-name one-line {side}">{place.name}</span>{/if}
    </button>
  </Marker>
{/each}
