import {
  advance,
  bearingTo,
  distance,
  wrapAngle,
  type Point,
} from '../../../src-main/geometry/pose.ts';
import { distanceTo, type Footprint } from './footprint.ts';
import type { Furniture } from './world.ts';

/** These back on to a wall when there is one within `WALL_REACH` of them. */
const WALL_KINDS = new Set<Furniture['kind']>([
  'bed',
  'bookshelf',
  'cabinet',
  'counter',
  'dresser',
  'fridge',
  'sink',
  'television',
  'toilet',
  'vending machine',
  'washing machine',
]);
export const WALL_REACH = 0.7;

const SEATS = new Set<Furniture['kind']>(['chair', 'office chair']);
const TABLES = new Set<Furniture['kind']>(['table', 'desk', 'coffee table']);
const TABLE_REACH = 1.5;

/** The spot just short of the wall that a piece should have its back to. */
export function wallBehind(piece: Furniture, walls: Footprint[]): Point | undefined {
  if (!WALL_KINDS.has(piece.kind)) return undefined;
  const step = 0.02;
  for (let gap = 0; gap < piece.size.depth / 2 + WALL_REACH; gap += step) {
    const spot = advance(piece, piece.yaw, -gap);
    if (walls.some((wall) => distanceTo(wall, spot) < 1.5 * step)) return spot;
  }
  return undefined;
}

/**
 * For models whose makers disagree about which side is the front: turns each by quarters, so that
 * a seat faces its table and a cupboard backs on to its wall.
 */
export function turnToFit(pieces: Furniture[], walls: Footprint[]): Furniture[] {
  const tables = pieces.filter(({ kind }) => TABLES.has(kind));
  return pieces.map((piece) => {
    const turns = [0, 2, 1, 3].map((quarters) => ({
      ...piece,
      yaw: wrapAngle(piece.yaw + (quarters * Math.PI) / 2),
    }));
    if (SEATS.has(piece.kind)) {
      const [table] = tables
        .filter((other) => distance(piece, other) < TABLE_REACH)
        .sort((a, b) => distance(piece, a) - distance(piece, b));
      return (
        (table && turns.find((turn) => Math.abs(bearingTo(turn, table)) <= Math.PI / 4)) ?? piece
      );
    }
    const near = walls.filter((wall) => distanceTo(wall, piece) < piece.size.depth + WALL_REACH);
    return turns.find((turn) => wallBehind(turn, near)) ?? piece;
  });
}
