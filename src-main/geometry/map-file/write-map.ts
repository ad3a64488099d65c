import { Document } from 'yaml';
import { FREE, OCCUPIED, UNKNOWN, type Grid } from '../grid.ts';

/** As ROS's map savers write them. */
const GREYS = new Map([
  [FREE, 254],
  [OCCUPIED, 0],
  [UNKNOWN, 205],
]);
/** Grey 205 is 0.19608, so it stays unknown. Under the usual 0.25 it would load as free. */
const THRESHOLDS = { occupied_thresh: 0.65, free_thresh: 0.196 };

/** A map as files that Nav2 reads back to the same cells. `image` is the name that the PGM will have. */
export function writeMap(
  { width, height, resolution, origin, cells }: Grid,
  image: string,
): { yaml: string; pgm: Buffer; warnings: string[] } {
  // Only raw mode can hold cells that are between free and occupied. Its 255 is our -1.
  const isRaw = cells.some((cell) => cell > FREE && cell < OCCUPIED);
  const greyOf = Uint8Array.from({ length: 256 }, (_, byte) =>
    isRaw ? byte : (GREYS.get(byte) ?? GREYS.get(UNKNOWN)!),
  );
  const pixels = Buffer.alloc(cells.length);
  for (let row = 0; row < height; row++) {
    const first = (height - 1 - row) * width;
    for (let column = 0; column < width; column++) {
      pixels[first + column] = greyOf[cells[row * width + column]! & 255]!;
    }
  }

  const document = new Document();
  document.contents = document.createNode({
    image,
    mode: isRaw ? 'raw' : 'trinary',
    resolution,
    origin: document.createNode([origin.x, origin.y, origin.yaw], { flow: true }),
    negate: 0,
    ...THRESHOLDS,
  });
  const turned = `The origin has a yaw of ${origin.yaw.toFixed(4)} rad, which Nav2's costmaps ignore. Check that the robot is drawn where it stands.`;
  return {
    yaml: document.toString({ flowCollectionPadding: false, lineWidth: 0 }),
    pgm: Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]),
    warnings: origin.yaw === 0 ? [] : [turned],
  };
}
