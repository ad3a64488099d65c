import { cellCentre, FREE, isOccupied, OCCUPIED, type Grid } from '../grid.ts';
import { intoFrame, type Point } from '../pose.ts';
import { frontierCells, offsetsWithin, outlineOf, REACH, type Outline } from './outline.ts';

/** Cells over which a surface's direction is taken. */
const NEIGHBOURHOOD = 4;
/** A straight surface spreads across itself by at most this share of its variance along. */
const STRAIGHT = 0.3;
/** Some maps draw walls in a grey that loads as unknown: this much edge has under this share of wall. */
const UNDRAWN_WALLS = { metres: 300, share: 0.15 };

/** A cell's worth of the surface of a wall or a thing. */
export interface Facet extends Point {
  /** The unit vector along the surface, either way. */
  along: Point;
  isStraight: boolean;
  /** The metres of wall that it stands for, so that thick or furry walls count no more than thin ones. */
  metres: number;
}

/** A map reduced to its surfaces and its free floor, in the map's own frame. */
export class Sketch {
  readonly facets: Facet[];
  readonly metres: number;
  /** The side of a cell, in metres. */
  readonly cell: number;
  /** False where the edge of the free floor had to stand in for walls. */
  readonly hasDrawnWalls: boolean;
  readonly #ground: Grid;
  readonly #nearest: Int32Array;
  readonly #cos: number;
  readonly #sin: number;

  constructor(grid: Grid) {
    let outline = outlineOf(grid, isOccupied);
    const frontier = frontierCells(outline.ground);
    this.cell = outline.ground.resolution;
    this.hasDrawnWalls =
      frontier * this.cell < UNDRAWN_WALLS.metres ||
      outline.surface.size > UNDRAWN_WALLS.share * frontier;
    if (!this.hasDrawnWalls) outline = outlineOf(grid, (value) => value < 0 || isOccupied(value));

    this.#ground = outline.ground;
    this.#cos = Math.cos(grid.origin.yaw) / this.cell;
    this.#sin = Math.sin(grid.origin.yaw) / this.cell;
    this.facets = facetsOf(outline);
    this.metres = metresOf(this.facets);
    this.#nearest = nearestFacets(outline);
  }

  isFree(x: number, y: number): boolean {
    return this.#ground.cells[this.#cellAt(x, y)] === FREE;
  }

  /** The facet nearest to a point, if there is one within a few cells. */
  facetNear(x: number, y: number): Facet | undefined {
    const cell = this.#cellAt(x, y);
    const index = cell < 0 ? -1 : this.#nearest[cell]!;
    return index < 0 ? undefined : this.facets[index];
  }

  /** As `cellAt`, without its trigonometry: a match asks millions of times. */
  #cellAt(x: number, y: number): number {
    const { origin, width, height } = this.#ground;
    const column = (x - origin.x) * this.#cos + (y - origin.y) * this.#sin;
    const row = (y - origin.y) * this.#cos - (x - origin.x) * this.#sin;
    const inside = column >= 0 && row >= 0 && column < width && row < height;
    return inside ? (row | 0) * width + (column | 0) : -1;
  }
}

export const metresOf = (facets: readonly Facet[]): number =>
  facets.reduce((sum, { metres }) => sum + metres, 0);

export function centreOf(points: readonly Point[]): Point {
  const mean = (axis: keyof Point) =>
    points.reduce((sum, point) => sum + point[axis], 0) / Math.max(1, points.length);
  return { x: mean('x'), y: mean('y') };
}

/** At most `count` items, spread over the list by the golden ratio, which no row of rooms keeps step with. */
export function spread<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  const golden = (Math.sqrt(5) - 1) / 2;
  return Array.from(
    { length: count },
    (_, i) => items[Math.floor(((i + ((i * golden) % 1)) * items.length) / count)]!,
  );
}

/** Each surface point, with the principal axis of its neighbours. */
function facetsOf({ ground, surface }: Outline): Facet[] {
  const around = offsetsWithin(NEIGHBOURHOOD, ground.width);
  return Array.from(surface, ([cell, point]) => {
    let [count, x, y, xx, xy, yy] = [0, 0, 0, 0, 0, 0];
    for (const offset of around) {
      const other = ground.cells[cell + offset] === OCCUPIED && surface.get(cell + offset);
      if (!other) continue;
      const dx = other.x - point.x;
      const dy = other.y - point.y;
      count++;
      x += dx;
      y += dy;
      xx += dx * dx;
      xy += dx * dy;
      yy += dy * dy;
    }
    xx -= (x * x) / count;
    xy -= (x * y) / count;
    yy -= (y * y) / count;
    const heading = Math.atan2(2 * xy, xx - yy) / 2;
    const gap = Math.hypot(2 * xy, xx - yy);
    return {
      x: point.x,
      y: point.y,
      along: { x: Math.cos(heading), y: Math.sin(heading) },
      isStraight: count > NEIGHBOURHOOD && xx + yy - gap < STRAIGHT * (xx + yy + gap),
      metres: ground.resolution * Math.min(1, (2 * NEIGHBOURHOOD) / count),
    };
  });
}

/** For each cell, the index of the nearest surface point within reach, or -1. */
function nearestFacets({ ground, surface }: Outline): Int32Array {
  const { width, cells, resolution, origin } = ground;
  const nearest = new Int32Array(cells.length).fill(-1);
  const squared = new Float32Array(cells.length).fill(REACH ** 2);
  let index = 0;
  for (const [cell, point] of surface) {
    const inCell = intoFrame({ ...cellCentre(ground, cell), yaw: origin.yaw }, point);
    for (let y = -REACH; y <= REACH; y++) {
      for (let x = -REACH; x <= REACH; x++) {
        const other = cell + y * width + x;
        const gap = (x - inCell.x / resolution) ** 2 + (y - inCell.y / resolution) ** 2;
        if (gap >= squared[other]!) continue;
        squared[other] = gap;
        nearest[other] = index;
      }
    }
    index++;
  }
  return nearest;
}
