<script lang="ts">
  import type { PackedGrid, Point } from '../../src-main/api/records.ts';
  import { paintGrid, unpackGrid } from '../map/grid.ts';
  import { theme } from '../shared/theme.svelte.ts';

  const { crop, at }: { crop: PackedGrid; at: Point } = $props();
  const { origin, resolution, width, height } = $derived(crop);
  /** The side of the square that is shown, in metres, with the place at its centre. */
  const side = $derived(Math.max(width, height) * resolution);

  const share = (metres: number) => `${(metres / side) * 100}%`;

  function paint(canvas: HTMLCanvasElement) {
    const { name } = theme;
    void unpackGrid(crop).then((grid) => paintGrid(canvas, grid, name, 1));
  }
</script>

<div role="img" aria-label="The map around the place when it was stored">
  <canvas
    style:left={share(side / 2 + origin.x - at.x)}
    style:bottom={share(side / 2 + origin.y - at.y)}
    style:width={share(width * resolution)}
    style:rotate="{-origin.yaw}rad"
    {@attach paint}
  ></canvas>
  <span></span>
</div>

<style>
  div {
    position: relative;
    display: grid;
    place-items: center;
    max-width: 400px;
    aspect-ratio: 1;
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--canvas);
  }
  canvas {
    position: absolute;
    transform-origin: bottom left;
    image-rendering: pixelated;
  }
  span {
    position: relative;
    width: 12px;
    height: 12px;
    border: 2px solid var(--surface);
    border-radius: 50%;
    background: var(--green);
  }
</style>
