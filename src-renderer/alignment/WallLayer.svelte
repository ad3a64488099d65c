<!-- A map's walls alone, so that another map shows through. -->
<script lang="ts">
  import * as L from 'leaflet';
  import type { Grid } from '../map/grid.ts';
  import { getViewport, toLatLng } from '../map/viewport.svelte.ts';
  import { fromFrame, wallFaces } from './maps.svelte.ts';

  interface Props {
    grid: Grid;
    /** Any CSS colour. */
    ink: string;
    /** By how much its walls are widened on the screen. */
    pixels: number;
    /** Leaflet's `overlayPane` lies over its `tilePane`. */
    pane: 'tilePane' | 'overlayPane';
  }
  const { grid, ink, pixels, pane }: Props = $props();
  const viewport = getViewport()();

  const { cells, width, height, resolution, origin } = $derived(grid);
  const faces = $derived(wallFaces(cells, width));
  const bounds = $derived(
    L.latLngBounds(
      [0, width].flatMap((x) =>
        [0, height].map((y) =>
          toLatLng(fromFrame(origin, { x: x * resolution, y: y * resolution })),
        ),
      ),
    ),
  );
  const [west, east, south, north] = $derived([
    bounds.getWest(),
    bounds.getEast(),
    bounds.getSouth(),
    bounds.getNorth(),
  ]);

  function overlay(svg: SVGElement) {
    const layer = L.svgOverlay(svg, bounds, { pane, zIndex: 2 }).addTo(viewport.map);
    return () => layer.remove();
  }
</script>

<div hidden>
  <svg
    viewBox="{west} {-north} {east - west} {north - south}"
    preserveAspectRatio="none"
    aria-hidden="true"
    {@attach overlay}
  >
    <path
      d={faces}
      transform="scale(1 -1) translate({origin.x} {origin.y}) rotate({(origin.yaw * 180) /
        Math.PI}) scale({resolution}) translate(0.5 0.5)"
      style:stroke={ink}
      stroke-width={1 + pixels / (2 ** viewport.zoom * resolution)}
      stroke-linecap="square"
    />
  </svg>
</div>
