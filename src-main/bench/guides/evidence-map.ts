import sharp from 'sharp';
import { cellAt, FREE, UNKNOWN, type Grid } from '../../geometry/grid.ts';
import { fromFrame, intoFrame, type Point } from '../../geometry/pose.ts';
import type { Evidence } from '../referee-link.ts';
import type { Spot } from '../trial.ts';

const PIXELS = 640;
const LEAST_REACH = 5;

/** The true map around the robot, which faces up. Returns it with its width in metres. */
export async function drawEvidence(
  map: Grid,
  { pose, path, target }: Evidence,
  reference: Spot[] | null,
): Promise<{ jpeg: Buffer; metres: number }> {
  const points = (spots: Spot[]): Point[] => spots.map(([x, y]) => intoFrame(pose, { x, y }));
  const extents = points(path).map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) + 2);
  const metres = 2 * Math.ceil(Math.max(LEAST_REACH, ...extents));
  const scale = PIXELS / metres;
  const middle = PIXELS / 2;

  const greys = Uint8Array.from({ length: PIXELS ** 2 }, (_, pixel) => {
    const [column, row] = [pixel % PIXELS, Math.floor(pixel / PIXELS)];
    const spot = fromFrame(pose, { x: (middle - row) / scale, y: (middle - column) / scale });
    const occupancy = map.cells[cellAt(map, spot)] ?? UNKNOWN;
    return occupancy === FREE ? 255 : occupancy === UNKNOWN ? 170 : 30;
  });
  const at = ({ x, y }: Point): [number, number] => [middle - y * scale, middle - x * scale];
  const line = (spots: Spot[], style: string): string =>
    `<polyline points="${points(spots).map(at).join(' ')}" fill="none" stroke-width="3" ${style}/>`;
  const [targetX, targetY] = at(intoFrame(pose, target));
  const marks = `<svg xmlns="http://www.w3.org/2000/svg" width="${PIXELS}" height="${PIXELS}">
    ${line(reference ?? [], 'stroke="orange" stroke-dasharray="8 6"')}${line(path, 'stroke="green"')}
    <circle cx="${targetX}" cy="${targetY}" r="8" fill="red"/>
    <path d="M${middle} ${middle - 14}l10 24h-20z" fill="blue"/></svg>`;
  const jpeg = await sharp(greys, { raw: { width: PIXELS, height: PIXELS, channels: 1 } })
    .composite([{ input: Buffer.from(marks) }])
    .jpeg()
    .toBuffer();
  return { jpeg, metres };
}
