import { checkLength, checkSize, luma, TRANSPARENT, type MapImage } from './map-image.ts';

const FILE_HEADER = 14;
const INFO_HEADER = 40;
const MASKS_AT = FILE_HEADER + INFO_HEADER;
const [PLAIN, RUN_LENGTH, BIT_FIELDS] = [0, 1, 3];
const [END_OF_ROW, END_OF_IMAGE, SKIP] = [0, 1, 2];

/** Windows bitmaps, from the 40-byte header to V5. */
export function decodeBmp(bytes: Buffer): MapImage {
  checkLength(bytes, MASKS_AT);
  const start = bytes.readUInt32LE(10);
  const width = bytes.readInt32LE(18);
  const isTopDown = bytes.readInt32LE(22) < 0;
  const height = Math.abs(bytes.readInt32LE(22));
  const bits = bytes.readUInt16LE(28);
  const compression = bytes.readUInt32LE(30);
  const depths = { [PLAIN]: [1, 4, 8, 16, 24, 32], [RUN_LENGTH]: [8], [BIT_FIELDS]: [16, 32] };
  if (bytes.readUInt32LE(FILE_HEADER) < INFO_HEADER || !depths[compression]?.includes(bits)) {
    throw new Error('it is a kind of BMP that is not supported; save it as PNG');
  }
  checkSize(width, height);

  const isPacked = compression === RUN_LENGTH;
  const stride = isPacked ? width : Math.ceil((width * bits) / 32) * 4;
  checkLength(bytes, isPacked ? start : start + stride * height);
  const header = bytes.subarray(0, start);
  const rows = isPacked ? unpackRuns(bytes.subarray(start), width, height) : bytes.subarray(start);
  const shadeOf = bits <= 8 ? byPalette(header) : byMasks(header, bits, compression);

  const shades = new Uint16Array(width * height);
  for (let row = 0; row < height; row++) {
    const first = (isTopDown ? row : height - 1 - row) * stride;
    for (let column = 0; column < width; column++) {
      const at = first + ((column * bits) >>> 3);
      const pixel =
        bits > 8
          ? rows.readUIntLE(at, bits / 8)
          : (rows[at]! >> (8 - bits - ((column * bits) & 7))) & ((1 << bits) - 1);
      shades[row * width + column] = shadeOf(pixel);
    }
  }
  return { width, height, shades };
}

function byPalette(header: Buffer): (pixel: number) => number {
  checkLength(header, MASKS_AT);
  const entries = header.subarray(FILE_HEADER + header.readUInt32LE(FILE_HEADER));
  const palette = Array.from({ length: Math.min(256, entries.length >> 2) }, (_, i) =>
    Math.round(luma(entries[4 * i + 2]!, entries[4 * i + 1]!, entries[4 * i]!)),
  );
  return (pixel) => {
    const shade = palette[pixel];
    if (shade === undefined) throw new Error(`its palette has no colour ${pixel}`);
    return shade;
  };
}

function byMasks(header: Buffer, bits: number, compression: number): (pixel: number) => number {
  let masks = bits === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
  if (compression === BIT_FIELDS) {
    checkLength(header, MASKS_AT + 12);
    const length = header.readUInt32LE(FILE_HEADER) >= INFO_HEADER + 16 ? 4 : 3;
    masks = Array.from({ length }, (_, i) => header.readUInt32LE(MASKS_AT + 4 * i));
  }
  const [red = 0, green = 0, blue = 0, alpha = 0] = masks;
  const share = (pixel: number, mask: number): number => (mask ? ((pixel & mask) >>> 0) / mask : 1);
  return (pixel) =>
    Math.round(255 * luma(share(pixel, red), share(pixel, green), share(pixel, blue))) +
    (share(pixel, alpha) < 1 ? TRANSPARENT : 0);
}

/** RLE8, which is how ImageMagick saves a grey bitmap. */
function unpackRuns(runs: Buffer, width: number, height: number): Buffer {
  const rows = Buffer.alloc(width * height);
  let [at, column, row] = [0, 0, 0];
  const next = (): number => {
    if (at >= runs.length) throw new Error('it is truncated');
    return runs[at++]!;
  };
  const put = (pixel: number): void => {
    if (column < width) rows[row * width + column] = pixel;
    column++;
  };
  while (row < height) {
    const [count, code] = [next(), next()];
    if (count > 0) for (let i = 0; i < count; i++) put(code);
    else if (code === END_OF_IMAGE) break;
    else if (code === END_OF_ROW) [column, row] = [0, row + 1];
    else if (code === SKIP) [column, row] = [column + next(), row + next()];
    else {
      for (let i = 0; i < code; i++) put(next());
      at += code % 2;
    }
  }
  return rows;
}
