interface Raster {
  width: number;
  height: number;
  step: number;
  encoding: string;
  data: Buffer;
}

/** Writes one pixel's red, green and blue at `out`. */
type Painter = (column: number, row: number, out: number) => void;

interface Layout {
  bytesEach: number;
  painter(raster: Raster, rgb: Uint8ClampedArray): Painter;
}

const interleaved = (bytesEach: number, red: number, green: number, blue: number): Layout => ({
  bytesEach,
  painter:
    ({ step, data }, rgb) =>
    (column, row, out) => {
      const at = row * step + column * bytesEach;
      rgb[out] = data[at + red]!;
      rgb[out + 1] = data[at + green]!;
      rgb[out + 2] = data[at + blue]!;
    },
});

/** Each two pixels share a U and a V. The weights are those of BT.601. */
const yuv422 = (luma: 0 | 1): Layout => ({
  bytesEach: 2,
  painter:
    ({ step, data }, rgb) =>
    (column, row, out) => {
      const pair = row * step + 2 * (column & ~1) + 1 - luma;
      const y = 1.164 * (data[row * step + 2 * column + luma]! - 16);
      const u = data[pair]! - 128;
      const v = data[pair + 2]! - 128;
      rgb[out] = y + 1.596 * v;
      rgb[out + 1] = y - 0.392 * u - 0.813 * v;
      rgb[out + 2] = y + 2.017 * u;
    },
});

/** Each square of four pixels takes its colours from its own four. */
const bayer = (redColumn: 0 | 1, redRow: 0 | 1): Layout => ({
  bytesEach: 1,
  painter:
    ({ step, data }, rgb) =>
    (column, row, out) => {
      const corner = (row & ~1) * step + (column & ~1);
      rgb[out] = data[corner + redRow * step + redColumn]!;
      rgb[out + 1] = data[corner + redRow * step + 1 - redColumn]!;
      rgb[out + 2] = data[corner + (1 - redRow) * step + 1 - redColumn]!;
    },
});

const LAYOUTS = new Map([
  ['rgb8', interleaved(3, 0, 1, 2)],
  ['bgr8', interleaved(3, 2, 1, 0)],
  ['8UC3', interleaved(3, 2, 1, 0)],
  ['rgba8', interleaved(4, 0, 1, 2)],
  ['bgra8', interleaved(4, 2, 1, 0)],
  ['mono8', interleaved(1, 0, 0, 0)],
  ['8UC1', interleaved(1, 0, 0, 0)],
  ['yuv422', yuv422(1)],
  ['uyvy', yuv422(1)],
  ['yuv422_yuy2', yuv422(0)],
  ['yuyv', yuv422(0)],
  ['bayer_rggb8', bayer(0, 0)],
  ['bayer_grbg8', bayer(1, 0)],
  ['bayer_gbrg8', bayer(0, 1)],
  ['bayer_bggr8', bayer(1, 1)],
]);

/** Null for an encoding that is not one of colour, or rows that are too short for it. */
export function rgbOf(raster: Raster): Uint8ClampedArray | null {
  const { width, height, step, encoding } = raster;
  const layout = LAYOUTS.get(encoding);
  if (!layout || step < layout.bytesEach * width) return null;
  const rgb = new Uint8ClampedArray(3 * width * height);
  const paint = layout.painter(raster, rgb);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) paint(column, row, 3 * (row * width + column));
  }
  return rgb;
}
