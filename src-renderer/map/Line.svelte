<script lang="ts">
  import * as L from 'leaflet';
  import type { Point } from '../../src-main/api/records.ts';
  import { getViewport, toLatLng } from './viewport.svelte.ts';

  interface Props {
    points: readonly Point[];
    /** Its classes in lines.css. */
    kind: string;
    closed?: boolean;
    onclick?: () => void;
  }
  const { points, kind, closed = false, onclick }: Props = $props();
  const { map } = getViewport()();
  const className = $derived(kind);
  const interactive = $derived(onclick !== undefined);

  $effect(() => {
    const options = { className, interactive };
    const line = closed ? L.polygon([], options) : L.polyline([], options);
    line.addTo(map);
    line.on({ click: () => onclick?.() });
    // Areas lie under the lines that cross them.
    if (closed) line.bringToBack();
    $effect(() => {
      line.setLatLngs(points.map(toLatLng));
    });
    return () => line.remove();
  });
</script>
