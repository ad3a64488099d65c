import type { Candidate } from '../../api/records.ts';
import { SOLID } from '../../geometry/cost-map.ts';
import { UNKNOWN } from '../../geometry/grid.ts';
import { clamp, fromFrame, intoFrame, type Point, type Pose } from '../../geometry/pose.ts';
import type { Terrain } from '../terrain.ts';
import type { Threshold } from '../thresholds.ts';
import { Canvas } from './canvas.ts';
import { candidateFill, INK, Overlay } from './marks.ts';

export const MAP_PIXELS = 640;
export const MAP_METRES = 26;
const SCALE = MAP_PIXELS / MAP_METRES;
const CENTRE = MAP_PIXELS / 2;
const BORDER = 20;

const SHADES = {
  solid: [36, 40, 48],
  keptOut: [232, 150, 60],
  seen: [255, 255, 255],
  mapped: [205, 222, 240],
  unknown: [150, 154, 160],
} as const;

export interface MapMarks {
  pose: Pose;
  trail: readonly Point[];
  candidates: readonly Candidate[];
  places: readonly (Point & { id: string })[];
  detections: readonly (Point & { id: string })[];
  closedDoors: readonly Threshold[];
}

/** The floor around the robot from above, turned so that up is ahead and left is the robot's left. */
export function drawTopDown(terrain: Terrain, marks: MapMarks): Promise<Buffer> {
  const { pose, trail, candidates, places, detections, closedDoors } = marks;
  const toPixel = (point: Point): Point => {
    const { x, y } = intoFrame(pose, point);
    return { x: CENTRE - y * SCALE, y: CENTRE - x * SCALE };
  };

  const canvas = new Canvas(shade(terrain, pose), MAP_PIXELS, MAP_PIXELS);
  const overlay = new Overlay(canvas);
  canvas.lines([...trail, pose].map(toPixel), INK.robot, 2);
  for (const { from, to } of closedDoors)
    canvas.line(toPixel(from), toPixel(to), INK.closedDoor, 6);
  overlay.shape(
    `<path d="M10 0l10 23l-10 -6l-10 6z" fill="${INK.robot}" stroke="${INK.white}" stroke-width="2"/>`,
    { left: CENTRE - 10, top: CENTRE - 14, width: 20, height: 23 },
  );
  overlay.reserve(CENTRE, CENTRE, 14);

  const plain = { size: 11, fill: INK.dark, ink: INK.white };
  overlay.label('MAP: up is ahead', 76, 12, plain);
  const scaleBar = [14, 14 + 5 * SCALE].map((x) => ({ x, y: MAP_PIXELS - 14 }));
  canvas.lines(scaleBar, INK.dark, 4);
  overlay.label('5 m', 14 + 2.5 * SCALE, MAP_PIXELS - 28, plain);

  const north = { x: -Math.cos(pose.yaw), y: -Math.sin(pose.yaw) };
  const rose = { x: MAP_PIXELS - 36, y: 36 };
  const needle = [-18, 18].map((way) => ({ x: rose.x + way * north.x, y: rose.y + way * north.y }));
  canvas.lines(needle, INK.dark, 3);
  overlay.label('N', rose.x + 22 * north.x, rose.y + 22 * north.y, plain);

  const mark = (spot: Point & { id: string }, style: Parameters<Overlay['label']>[3]): void => {
    const { x, y } = toPixel(spot);
    // Something beyond the edge is marked at the edge, in its direction.
    const share = clamp(
      (CENTRE - BORDER) / Math.max(Math.abs(x - CENTRE), Math.abs(y - CENTRE)),
      0,
      1,
    );
    const text = share < 1 ? `${spot.id} far` : spot.id;
    overlay.label(text, CENTRE + (x - CENTRE) * share, CENTRE + (y - CENTRE) * share, style);
  };
  for (const candidate of candidates) mark(candidate, { size: 12, fill: candidateFill(candidate) });
  for (const place of places) mark(place, { size: 10, fill: INK.place, ink: INK.white });

  for (const detection of detections) mark(detection, { size: 9, fill: INK.detection });

  return overlay.jpeg();
}

function shade(terrain: Terrain, pose: Pose): Uint8Array {
  const { known, costs } = terrain;
  const inCells = (column: number, row: number): Point => {
    const spot = fromFrame(pose, { x: (CENTRE - row) / SCALE, y: (CENTRE - column) / SCALE });
    const { x, y } = intoFrame(known.origin, spot);
    return { x: x / known.resolution, y: y / known.resolution };
  };
  const [corner, across, down] = [inCells(0, 0), inCells(1, 0), inCells(0, 1)];
  const shadeOf = (cell: number) => {
    if (cell >= 0 && terrain.isKeptOut(cell)) return SHADES.keptOut;
    if (cell < 0 || known.cells[cell] === UNKNOWN) return SHADES.unknown;
    if (costs.ground[cell] === SOLID) return SHADES.solid;
    return terrain.hasSeen(cell) ? SHADES.seen : SHADES.mapped;
  };

  const pixels = new Uint8Array(MAP_PIXELS * MAP_PIXELS * 3);
  const { width, height } = known;
  const [stepX, stepY] = [across.x - corner.x, across.y - corner.y];
  for (let row = 0, index = 0; row < MAP_PIXELS; row++) {
    let x = corner.x + (down.x - corner.x) * row;
    let y = corner.y + (down.y - corner.y) * row;
    for (let column = 0; column < MAP_PIXELS; column++, x += stepX, y += stepY) {
      const isInside = x >= 0 && y >= 0 && x < width && y < height;
      const colour = shadeOf(isInside ? (y | 0) * width + (x | 0) : -1);
      pixels[index++] = colour[0];
      pixels[index++] = colour[1];
      pixels[index++] = colour[2];
    }
  }
  return pixels;
}
