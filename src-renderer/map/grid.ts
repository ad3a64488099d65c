import type { PackedGrid, Point } from '../../src-main/api/records.ts';
import type { ThemeName } from '../shared/theme.svelte.ts';

export interface Grid extends Omit<PackedGrid, 'cells'> {
  /** 0 (free) to 100 (occupied), or negative for unknown. Bottom row first. */
  cells: Int8Array;
}

const PALETTES = {
  light: { free: [255, 255, 255], occupied: [152, 162, 180] },
  dark: { free: [32, 37, 47], occupied: [92, 104, 127] },
};

export async function unpackGrid(packed: PackedGrid): Promise<Grid> {
  const deflated = Uint8Array.from(atob(packed.cells), (byte) => byte.charCodeAt(0));
  const inflated = new Blob([deflated]).stream().pipeThrough(new DecompressionStream('deflate'));
  return { ...packed, cells: new Int8Array(await new Response(inflated).arrayBuffer()) };
}

/** The ends of each row's free cells. Maps often have wide margins that are not worth showing. */
export function freeOutline({ width, height, resolution, origin, cells }: Grid): Point[] {
  const cos = Math.cos(origin.yaw) * resolution;
  const sin = Math.sin(origin.yaw) * resolution;
  const outline: Point[] = [];
  for (let row = 0; row < height; row++) {
    const values = cells.subarray(row * width, (row + 1) * width);
    for (const column of [values.indexOf(0), values.lastIndexOf(0)]) {
      if (column < 0) continue;
      outline.push({
        x: origin.x + column * cos - row * sin,
        y: origin.y + column * sin + row * cos,
      });
    }
  }
  return outline;
}

/**
 * Paints one pixel for each square of `stride` cells. The most occupied cell decides its colour,
 * so thin walls survive however far the map is zoomed out. Unknown cells are left clear.
 */
export function paintGrid(
  canvas: HTMLCanvasElement,
  grid: Grid,
  theme: ThemeName,
  stride: number,
): void {
  const width = Math.ceil(grid.width / stride);
  const height = Math.ceil(grid.height / stride);
  const pooled = new Int8Array(width * height).fill(-1);
  for (let row = 0, cell = 0; row < grid.height; row++) {
    const line = (height - 1 - Math.floor(row / stride)) * width;
    for (let column = 0; column < grid.width; column++, cell++) {
      const pixel = line + Math.floor(column / stride);
      if (grid.cells[cell]! > pooled[pixel]!) pooled[pixel] = grid.cells[cell]!;
    }
  }

  const shades = shadesOf(theme);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let pixel = 0; pixel < pooled.length; pixel++) {
    if (pooled[pixel]! >= 0) pixels[pixel] = shades[pooled[pixel]!]!;
  }
  canvas.width = width;
  canvas.height = height;
  canvas.getContext('2d')!.putImageData(image, 0, 0);
}

/** An RGBA pixel for each value that a known cell can have. */
function shadesOf(theme: ThemeName): Uint32Array {
  const { free, occupied } = PALETTES[theme];
  const channels = Array.from({ length: 128 }, (_, value) => [
    ...free.map((from, channel) => from + (occupied[channel]! - from) * Math.min(1, value / 100)),
    255,
  ]);
  return new Uint32Array(new Uint8ClampedArray(channels.flat()).buffer);
}
