import { cellCentre, cellsWithin } from '../../../src-main/geometry/grid.ts';
import { advance, distance, type Point } from '../../../src-main/geometry/pose.ts';
import { hasWord, keywordsOf } from '../../../src-main/memory/words.ts';
import type { Ground } from './ground.ts';
import { labelOf, type Wanted } from './objective.ts';

const BEFORE_A_SIGN = 0.7;
const ROOM_TO_STAND = 0.35;

/** What an operator's goal means in a world: its furniture first, then its rooms, then its signs. */
export function wantedBy(goal: string, ground: Ground): Wanted | null {
  const { furniture, rooms, signs } = ground.world;
  const words = keywordsOf(goal);
  const fits = (name: string): boolean =>
    words.length > 0 && words.every((word) => hasWord(keywordsOf(name), word));

  const pieces = furniture.flatMap((piece, index) => {
    const noun = keywordsOf(piece.kind).at(-1)!;
    return piece.kind !== 'box' && fits(labelOf(piece)) && hasWord(words, noun) ? index : [];
  });
  if (pieces.length > 0) return { pieces };

  const room = rooms.find(({ name }) => fits(name));
  const sign = signs.find(({ text }) => fits(text));
  const point = room ? middleOf(room.outline) : sign && advance(sign, sign.yaw, BEFORE_A_SIGN);
  const spot = point && floorNear(ground, point);
  return spot ? { spot } : null;
}

const middleOf = (corners: Point[]): Point => ({
  x: corners.reduce((sum, { x }) => sum + x, 0) / corners.length,
  y: corners.reduce((sum, { y }) => sum + y, 0) / corners.length,
});

const floorNear = (ground: Ground, point: Point): Point | undefined =>
  cellsWithin(ground.lattice, point, 2)
    .filter((cell) => ground.clearanceOf(cell) >= ROOM_TO_STAND)
    .map((cell) => cellCentre(ground.lattice, cell))
    .toArray()
    .sort((a, b) => distance(a, point) - distance(b, point))[0];
