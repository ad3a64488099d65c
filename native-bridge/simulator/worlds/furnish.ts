import { cellAt, cellCentre, FREE, type Grid } from '../../../src-main/geometry/grid.ts';
import { advance, fromFrame, wrapAngle, type Pose } from '../../../src-main/geometry/pose.ts';
import { FURNITURE, type FurnitureKind, type Size } from './catalogue.ts';
import { cornersOf, furnitureFootprint, overlap, runsUnder, type Footprint } from './footprint.ts';
import type { Furniture } from './world.ts';

/** What stands along the walls of a workplace. A kind listed twice is twice as common. */
const KINDS: FurnitureKind[] = [
  'armchair',
  'bench',
  'bin',
  'bookshelf',
  'bookshelf',
  'cabinet',
  'cabinet',
  'chair',
  'desk',
  'desk',
  'fridge',
  'lamp',
  'office chair',
  'plant',
  'plant',
  'printer',
  'side table',
  'sofa',
  'table',
  'television',
  'vending machine',
  'water cooler',
  'whiteboard',
];

const SQUARE_METRES_EACH = 12;
const MOST_PIECES = 300;
const TRIES_EACH = 100;

/**
 * A piece needs unbroken wall behind it and to each side, and open floor all round. So it is never
 * by a doorway or in a narrow passage, and any path that it is in the way of can go round it.
 */
const SIDE_ROOM = 0.75;
const FRONT_ROOM = 1.3;
/** How rough a wall may be. It is less than a robot is wide, so no way leads behind a piece. */
const ROUGHNESS = 0.2;
/** Walls are measured from a line this far out in the room. */
const STAND_OFF = 0.4;
const PROBE_STEP = 0.025;

/** Furniture for the walls of a map: the same for the same seed. */
export function furnish(grid: Grid, seed: number): Furniture[] {
  const random = randomFrom(seed);
  const pick = <T>(items: ArrayLike<T>): T => items[Math.floor(random() * items.length)]!;
  const { edges, area } = survey(grid);
  const wanted = Math.min(MOST_PIECES, Math.floor(area / SQUARE_METRES_EACH));
  const placed: { piece: Furniture; body: Footprint; room: Footprint }[] = [];

  for (let count = 0; count < wanted && edges.length > 0; count++) {
    const kind = pick(KINDS);
    const { size, colours } = FURNITURE[kind];
    for (let tries = 0; tries < TRIES_EACH; tries++) {
      const face = wallFace(grid, edgePose(grid, pick(edges)), size.width / 2 + SIDE_ROOM);
      if (!face) continue;
      const centre = advance(face, face.yaw, size.depth / 2);
      const piece = { kind, ...centre, yaw: face.yaw, size, colour: pick(colours) };
      const body = furnitureFootprint(piece);
      const room = roomAround(face, size);
      if (placed.some((other) => overlap(room, other.body) || overlap(body, other.room))) continue;
      if (!isFree(grid, room)) continue;
      placed.push({ piece, body, room });
      break;
    }
  }
  return placed.map(({ piece }) => piece);
}

/** Numbers from 0 to 1: a Weyl sequence through MurmurHash3's finaliser. */
function randomFrom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The free area, and each free cell that has its back to something: `4 × cell + quarter turns`. */
function survey({ width, resolution, cells }: Grid): { edges: number[]; area: number } {
  const edges: number[] = [];
  let free = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    if (cells[cell] !== FREE) continue;
    free++;
    const column = cell % width;
    if (column === 0 || cells[cell - 1] !== FREE) edges.push(4 * cell);
    else if (cells[cell - width] !== FREE) edges.push(4 * cell + 1);
    else if (column === width - 1 || cells[cell + 1] !== FREE) edges.push(4 * cell + 2);
    else if (cells[cell + width] !== FREE) edges.push(4 * cell + 3);
  }
  return { edges, area: free * resolution ** 2 };
}

const edgePose = (grid: Grid, edge: number): Pose => ({
  ...cellCentre(grid, edge >> 2),
  yaw: grid.origin.yaw + ((edge & 3) * Math.PI) / 2,
});

/** The face of the wall by a rough pose, if it runs straight for `reach` metres each way. */
function wallFace(grid: Grid, rough: Pose, reach: number): Pose | undefined {
  const line = { ...advance(rough, rough.yaw, STAND_OFF), yaw: rough.yaw };
  for (const side of [STAND_OFF / 2, reach]) {
    const slope = (gapBehind(grid, line, side) - gapBehind(grid, line, -side)) / (2 * side);
    if (!Number.isFinite(slope)) return undefined;
    line.yaw += Math.atan(slope);
  }
  let [nearest, farthest] = [Infinity, 0];
  for (let side = -reach; side <= reach; side += 2 * PROBE_STEP) {
    const gap = gapBehind(grid, line, side);
    [nearest, farthest] = [Math.min(nearest, gap), Math.max(farthest, gap)];
    if (gap === Infinity || farthest - nearest > ROUGHNESS) return undefined;
  }
  // A probe ends up to a step inside the wall, and a cell's corner may stick out between two probes.
  const spare = PROBE_STEP + 0.75 * grid.resolution;
  return { ...advance(line, line.yaw, spare - nearest), yaw: wrapAngle(line.yaw) };
}

function gapBehind(grid: Grid, line: Pose, side: number): number {
  for (let gap = 0; gap <= 2 * STAND_OFF; gap += PROBE_STEP) {
    if (grid.cells[cellAt(grid, fromFrame(line, { x: -gap, y: side }))] !== FREE) return gap;
  }
  return Infinity;
}

function roomAround(face: Pose, { depth, width }: Size): Footprint {
  const length = depth + FRONT_ROOM;
  const centre = advance(face, face.yaw, length / 2);
  return { ...centre, yaw: face.yaw, length, breadth: width + 2 * SIDE_ROOM };
}

const isFree = (grid: Grid, footprint: Footprint): boolean =>
  cornersOf(footprint).every((corner) => cellAt(grid, corner) >= 0) &&
  runsUnder(grid, footprint).every(([first, end]) =>
    grid.cells.subarray(first, end).every((value) => value === FREE),
  );
