<script lang="ts">
  import * as L from 'leaflet';
  import type { Place } from '../../src-main/api/records.ts';
  import { live } from '../client/live.svelte.ts';
  import { query } from '../client/query.svelte.ts';
  import { selection } from '../places/selection.svelte.ts';
  import { view } from '../shared/view.svelte.ts';
  import Heading from './Heading.svelte';
  import { layOutPins, MOST_PINS } from './labels.ts';
  import { zIndexOf } from './stacking.ts';
  import { getViewport, toLatLng } from './viewport.svelte.ts';

  const { floor }: { floor: string } = $props();
  const viewport = getViewport()();

  const near = $derived(viewport.bounds.pad(0.1));
  const revision = () => [live.changes.places, live.changes.review];
  const spread = query(
    'places.within',
    () => {
      const [left, right] = [near.getWest(), near.getEast()];
      const bounds = { left, right, bottom: near.getSouth(), top: near.getNorth() };
      return { floor, bounds, limit: MOST_PINS };
    },
    revision,
  );
  // The open place and the ticked ones are shown, however crowded it is round them.
  const opened = query(
    'places.some',
    () => ({ ids: view.chosenPlaceId === null ? [] : [view.chosenPlaceId] }),
    () => view.chosenPlaceId && revision(),
  );

  export const problem = () => spread.error;
  export const hasDoubts = () => spread.value?.some(({ doubt }) => doubt) ?? false;

  function rank({ id, doubt, origin }: Place): number {
    if (id === view.chosenPlaceId) return 0;
    if (doubt || selection.has(id)) return 1;
    return origin === 'landmark' ? 3 : 2;
  }

  function open({ id, doubt }: Place) {
    // A drag that began on a pin ends on it too.
    if (viewport.wasDragged) return;
    if (doubt && view.memoryTab === 'Review') view.review(id);
    else view.openPlace(id);
  }

  const pins = $derived.by(() => {
    const all = [...selection.places, ...(spread.value ?? []), ...(opened.value?.places ?? [])];
    const inView = [...new Map(all.map((place) => [place.id, place])).values()].filter(
      (place) =>
        place.floor === floor && place.status === 'active' && near.contains(toLatLng(place)),
    );
    return layOutPins(
      inView.sort((a, b) => rank(a) - rank(b)),
      2 ** viewport.zoom,
    );
  });

  // One sheet for all the pins. As markers, each would be a layer for the browser to move in every frame.
  function overlay(sheet: Element) {
    const layer = L.svgOverlay(sheet as SVGElement, L.latLngBounds([0, 0], [0, 0]), {
      pane: 'markerPane',
    });
    $effect(() => {
      // An SVG overlay ignores the option for this.
      layer.setBounds(viewport.bounds).addTo(viewport.map).setZIndex(zIndexOf('place'));
    });
    return () => layer.remove();
  }

  const percent = (value: number, from: number, to: number) =>
    `${(100 * (value - from)) / (to - from)}%`;
  const percentAcross = ({ x }: Place) =>
    percent(x, viewport.bounds.getWest(), viewport.bounds.getEast());
  const percentDown = ({ y }: Place) =>
    percent(y, viewport.bounds.getNorth(), viewport.bounds.getSouth());
</script>

<div hidden>
  <div class="sheet" {@attach overlay}>
    {#each pins as { place, side } (place.id)}
      {const chosen = $derived(place.id === view.chosenPlaceId)}
      <div style:left={percentAcross(place)} style:top={percentDown(place)}>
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
      </div>
    {/each}
  </div>
</div>

<style>
  .sheet > div {
    position: absolute;
    display: grid;
    margin: -6px;
  }
</style>
