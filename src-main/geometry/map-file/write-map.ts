import { Document } from 'yaml';
import { FREE, OCCUPIED, UNKNOWN, type Grid } from '../grid.ts';
import { byRows, inTurns } from '../turns.ts';

/** As ROS's map savers write them. */
const GREYS = new Map([
  [FREE, 254],
  [OCCUPIED, 0],
  [UNKNOWN, 205],
]);
/** Grey 205 is 0.19608, so it stays unknown. Under the usual 0.25 it would load as free. */
const THRESHOLDS = { occupied_thresh: 0.65, free_thresh: 0.196 };

const isInBetween = (cell: number): boolean => cell > FREE && cell < OCCUPIED;

/** A map as files that Nav2 reads back to the same cells. `image` is the name that the PGM will have. */
export async function writeMap(
  grid: Grid,
  image: string,
): Promise<{ yaml: string; pgm: Buffer; warnings: string[] }> {
  const { width, height, resolution, origin, cells } = grid;
  const rowOf = (row: number): Int8Array => cells.subarray(row * width, (row + 1) * width);
  // Only raw mode can hold cells that are between free and occupied. Its 255 is our -1.
  let isRaw = false as boolean;
  await inTurns(byRows(grid, (row) => (isRaw ||= rowOf(row).some(isInBetween))));
  const greyOf = Uint8Array.from({ length: 256 }, (_, byte) =>
    isRaw ? byte : (GREYS.get(byte) ?? GREYS.get(UNKNOWN)!),
  );
  const header = `P5\n${width} ${height}\n255\n`;
  const pgm = Buffer.alloc(header.length + cells.length);
  pgm.write(header);
  const writeRow = (row: number): void => {
    const greys = rowOf(row).map((cell) => greyOf[cell & 255]!);
    pgm.set(greys, header.length + (height - 1 - row) * width);
  };
  await inTurns(byRows(grid, writeRow));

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
    pgm,
    warnings: origin.yaw === 0 ? [] : [turned],
  };
}
