<script lang="ts">
  import * as L from 'leaflet';
  import type { Point } from '../../src-main/api/records.ts';
  import { getViewport, toLatLng } from './viewport.svelte.ts';

  interface Props {
    points: readonly Point[];
    /** Its class in map.css. */
    kind: 'trail' | 'plan' | 'route' | 'route-picked' | 'door-open' | 'door-closed';
  }
  const { points, kind }: Props = $props();
  const { map } = getViewport()();
  const className = $derived(kind);

  $effect(() => {
    const line = L.polyline([], { className, interactive: false }).addTo(map);
    $effect(() => {
      line.setLatLngs(points.map(toLatLng));
    });
    return () => line.remove();
  });
</script>
