import { cellAt, FREE } from '../../../src-main/geometry/grid.ts';
import { advance, fromFrame } from '../../../src-main/geometry/pose.ts';
import { WALL_REACH, wallBehind } from './facing.ts';
import { publishedMap } from './floor-plan.ts';
import {
  distanceTo,
  furnitureFootprint,
  overlap,
  strip,
  wallFootprint,
  type Footprint,
} from './footprint.ts';
import type { Gap } from './gaps.ts';
import { PassableFloor } from './passable-floor.ts';
import type { Furniture, World } from './world.ts';

/** Metres of floor kept clear on each side of a doorway. */
const DOORWAY_ROOM = 0.65;
const SCALES = [1, 0.85, 0.7, 0.55];
const SHIFTS = [0, 0.1, -0.1, 0.2, -0.2, 0.35, -0.35, 0.5, -0.5];
/** Checking that a piece cuts no way off is the slow part, so each gets only so many tries. */
const TRIES_EACH = 12;

/** The ways to shrink and shift a piece, the least noticeable first. */
const ADJUSTMENTS = SCALES.flatMap((depth) =>
  SCALES.flatMap((width) =>
    SHIFTS.flatMap((x) =>
      SHIFTS.map((y) => ({ depth, width, x, y, cost: 2 - depth - width + Math.hypot(x, y) })),
    ),
  ),
).sort((a, b) => a.cost - b.cost);

/**
 * Adds furniture whose true size is unknown. Each piece, largest first, is shrunk or shifted until
 * it is clear of walls, doorways and other pieces and cuts no way off; failing that, it is left out.
 */
export function fitFurniture(
  world: World,
  wanted: Furniture[],
  doorways: Gap[],
): { world: World; warnings: string[] } {
  const plan = publishedMap(world);
  const walls = world.walls.map(wallFootprint);
  const furniture = [...world.furniture];
  const taken = [...walls, ...furniture.map(furnitureFootprint)];
  const floor = new PassableFloor(plan, taken);
  taken.push(...doorways.map(({ from, to }) => strip(from, to, 2 * DOORWAY_ROOM)));

  const area = ({ size }: Furniture): number => size.depth * size.width;
  const leftOut: string[] = [];
  for (const piece of wanted.toSorted((a, b) => area(b) - area(a))) {
    const isNear = (other: Footprint): boolean =>
      distanceTo(other, piece) < Math.max(piece.size.depth, piece.size.width) + 2 * WALL_REACH;
    const neighbours = taken.filter(isNear);
    const fitted = variantsOf(piece, walls.filter(isNear))
      .filter((variant) => {
        const body = furnitureFootprint(variant);
        return (
          !neighbours.some((other) => overlap(body, other)) &&
          plan.cells[cellAt(plan, variant)] === FREE
        );
      })
      .take(TRIES_EACH)
      .find((variant) => floor.add(furnitureFootprint(variant)));
    if (fitted) {
      furniture.push(fitted);
      taken.push(furnitureFootprint(fitted));
    } else leftOut.push(piece.kind);
  }

  const kinds = [...new Set(leftOut)].sort().join(', ');
  const warning = `${leftOut.length} of ${wanted.length} pieces of furniture had no room indoors and were left out: ${kinds}.`;
  return { world: { ...world, furniture }, warnings: leftOut.length > 0 ? [warning] : [] };
}

function* variantsOf(piece: Furniture, walls: Footprint[]): Generator<Furniture> {
  const wall = wallBehind(piece, walls);
  const partitions = walls.filter((other) => distanceTo(other, piece) > 0);
  for (const { depth, width, x, y } of ADJUSTMENTS) {
    const size = {
      ...piece.size,
      depth: piece.size.depth * depth,
      width: piece.size.width * width,
    };
    const home = wall ? advance(wall, piece.yaw, size.depth / 2) : piece;
    const centre = fromFrame({ x: home.x, y: home.y, yaw: piece.yaw }, { x, y });
    const move = strip(piece, centre, 0);
    if (!partitions.some((other) => overlap(move, other))) yield { ...piece, ...centre, size };
  }
}
