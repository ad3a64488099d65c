import { digestOf } from './digest.ts';
import { cellAt, cellCentre, cellsWithin, isOccupied, UNKNOWN, type Grid } from './grid.ts';

/** Metres by which a wall may shift between two drawings of it. */
const SLACK = 0.15;
const SHARE_NEEDED = { strictly: 0.95, loosely: 0.6 };

/** Whether `next` is `last` drawn further or touched up, in the same frame, and not some other map. */
export function continues(last: Grid, next: Grid, how: keyof typeof SHARE_NEEDED): boolean {
  const kept = compareWalls(last, next);
  const added = compareWalls(next, last);
  const needed = SHARE_NEEDED[how];
  if (kept.all === 0) return how === 'loosely';
  return (
    kept.agreeing >= needed * kept.all && added.agreeing >= needed * (added.all - added.unknown)
  );
}

/** Counts a sample of one map's walls by what another has there. */
function compareWalls(map: Grid, other: Grid): { all: number; agreeing: number; unknown: number } {
  const counts = { all: 0, agreeing: 0, unknown: 0 };
  for (const wall of digestOf(map).walls) {
    const spot = cellCentre(map, wall);
    const near = cellsWithin(other, spot, Math.max(SLACK, other.resolution));
    counts.all++;
    if (near.some((cell) => isOccupied(other.cells[cell]!))) counts.agreeing++;
    else if ((other.cells[cellAt(other, spot)] ?? UNKNOWN) === UNKNOWN) counts.unknown++;
  }
  return counts;
}
