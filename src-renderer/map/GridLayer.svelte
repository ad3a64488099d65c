<script lang="ts">
  import * as L from 'leaflet';
  import { theme } from '../shared/theme.svelte.ts';
  import { paintGrid, type Grid } from './grid.ts';
  import { getViewport } from './viewport.svelte.ts';

  /** Browsers refuse much larger canvases. */
  const LONGEST_SIDE = 8192;

  const { grid }: { grid: Grid } = $props();
  const viewport = getViewport()();

  const cellPixels = $derived(2 ** viewport.zoom * grid.resolution * devicePixelRatio);
  const stride = $derived(
    Math.max(
      Math.floor(1 / cellPixels),
      Math.ceil(Math.max(grid.width, grid.height) / LONGEST_SIDE),
    ),
  );

  // Leaflet places the unturned rectangle, and the canvas turns about the origin inside it.
  function overlay(frame: Element) {
    const layer = L.svgOverlay(frame as SVGElement, L.latLngBounds([0, 0], [0, 0]), {
      pane: 'tilePane',
    });
    $effect(() => {
      const { x, y } = grid.origin;
      const covered = (cells: number) => Math.ceil(cells / stride) * stride * grid.resolution;
      layer.setBounds(L.latLngBounds([y, x], [y + covered(grid.height), x + covered(grid.width)]));
      layer.addTo(viewport.map);
    });
    return () => layer.remove();
  }

  const paint = (canvas: HTMLCanvasElement) => paintGrid(canvas, grid, theme.name, stride);
</script>

<div hidden>
  <div {@attach overlay}>
    <canvas
      class={{ magnified: cellPixels > 2.5 }}
      style:rotate="{-grid.origin.yaw}rad"
      {@attach paint}
    ></canvas>
  </div>
</div>

<style>
  canvas {
    display: block;
    width: 100%;
    height: 100%;
    transform-origin: bottom left;
  }
  .magnified {
    image-rendering: pixelated;
  }
</style>
