import { FREE, OCCUPIED, UNKNOWN, type Grid } from '../grid.ts';

/** Metres. Anything shorter is a chair leg, a passer-by or noise. */
const SMALLEST_THING = 0.3;
const UNVISITED = 1;

/**
 * A grid's cells as free, occupied or unknown, with the specks swept off its floor. One with unknown
 * space behind it stays, since that is how a wall looks from far away.
 */
export function withoutSpecks(grid: Grid, isSolid: (occupancy: number) => boolean): Int8Array {
  const { width, height, resolution } = grid;
  const kinds = Int8Array.from({ length: 256 }, (_, byte) => {
    const occupancy = (byte << 24) >> 24;
    if (isSolid(occupancy)) return UNVISITED;
    return occupancy < 0 ? UNKNOWN : FREE;
  });
  const cells = new Int8Array(grid.cells.length);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = kinds[grid.cells[cell]! & 255]!;

  const longestSpeck = Math.max(2, SMALLEST_THING / resolution - 1);
  const thing = new Int32Array(cells.length);
  for (let seed = cells.indexOf(UNVISITED); seed >= 0; seed = cells.indexOf(UNVISITED, seed)) {
    let [size, left, right, bottom, top] = [1, width, 0, height, 0];
    let isOnOpenFloor = true;
    thing[0] = seed;
    cells[seed] = OCCUPIED;
    for (let i = 0; i < size; i++) {
      const column = thing[i]! % width;
      const row = (thing[i]! - column) / width;
      left = Math.min(left, column);
      right = Math.max(right, column);
      bottom = Math.min(bottom, row);
      top = Math.max(top, row);
      for (let y = Math.max(0, row - 1); y <= Math.min(height - 1, row + 1); y++) {
        for (let x = Math.max(0, column - 1); x <= Math.min(width - 1, column + 1); x++) {
          const next = y * width + x;
          if (cells[next] === UNKNOWN) isOnOpenFloor = false;
          if (cells[next] !== UNVISITED) continue;
          cells[next] = OCCUPIED;
          thing[size++] = next;
        }
      }
    }
    if (!isOnOpenFloor || Math.max(right - left, top - bottom) + 1 > longestSpeck) continue;
    for (let i = 0; i < size; i++) cells[thing[i]!] = FREE;
  }
  return cells;
}
