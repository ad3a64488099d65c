<script lang="ts">
  import * as L from 'leaflet';
  import type { Snippet } from 'svelte';
  import type { Point } from '../../src-main/api/records.ts';
  import { zIndexOf, type Layer } from './stacking.ts';
  import { getViewport, toLatLng } from './viewport.svelte.ts';

  const { at, layer, children }: { at: Point; layer: Layer; children: Snippet } = $props();
  const { map } = getViewport()();

  // Leaflet would read a string as HTML, so it is handed an element that Svelte has filled.
  function pin(html: HTMLElement) {
    const marker = L.marker([0, 0], {
      icon: L.divIcon({ html, className: '', iconSize: [0, 0] }),
      interactive: false,
      keyboard: false,
    });
    $effect(() => {
      marker.setZIndexOffset(zIndexOf(layer));
      marker.setLatLng(toLatLng(at)).addTo(map);
    });
    return () => marker.remove();
  }
</script>

<!-- The outer element stays here, for Svelte to keep its place by. -->
<div hidden><div class="centred" {@attach pin}>{@render children()}</div></div>

<style>
  .centred {
    position: absolute;
    display: grid;
    place-items: center;
    width: max-content;
    translate: -50% -50%;
  }
</style>
