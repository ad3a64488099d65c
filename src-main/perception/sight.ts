import { cellAt, isOccupied, type Grid } from '../geometry/grid.ts';
import { samplePath } from '../geometry/path.ts';
import { advance, clamp, distance, headingTo, type Point } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import type { DepthView, Viewpoint } from '../robot/robot.ts';
import { rescaled, type Frame } from './frame.ts';
import { FLOOR_HEIGHT } from './mapping.ts';
import { deproject, type Pixel } from './projection.ts';

/** As fine as a finger, and a twenty-fifth of a camera's depth image. */
const COLUMNS = 128;
/** A spot on a wall must mean the floor on this side of it. */
const STEP_BACK = 0.3;
/** How far "that way" goes, where nothing says how far a spot is. */
const FURTHEST_GUESS = 10;

/** What it takes to place a spot of a photo on the floor, long after the robot has taken it. */
export interface Sight {
  viewpoint: Viewpoint;
  floorHeight: number;
  /** Over the whole photo, `COLUMNS` to a row, and 0 where there is no reading. */
  millimetres: Uint16Array | null;
}

export function sightOf({ name, picture, depth }: Frame, floorHeight: number): Sight {
  const { intrinsics, transform } = picture;
  const viewpoint = { camera: name, intrinsics, transform };
  return { viewpoint, floorHeight, millimetres: depth && thinnedOut(depth) };
}

function thinnedOut({ millimetres, intrinsics }: DepthView): Uint16Array {
  const size = {
    width: COLUMNS,
    height: Math.ceil((COLUMNS * intrinsics.height) / intrinsics.width),
  };
  return new Uint16Array(size.width * size.height).map((_, cell) => {
    const coarse = { column: cell % COLUMNS, row: Math.floor(cell / COLUMNS) };
    const { column, row } = rescaled(coarse, size, intrinsics);
    return millimetres[Math.round(row) * intrinsics.width + Math.round(column)] ?? 0;
  });
}

/**
 * The floor that a spot of a photo shows, or the floor just before the thing that it shows. Without
 * depth there, the line of sight goes as far as the floor or the map's first wall.
 */
export async function floorAt(
  { viewpoint, floorHeight, millimetres }: Sight,
  { across, down }: { across: number; down: number },
  map: () => Promise<Grid | undefined>,
): Promise<Point> {
  const { width, height } = viewpoint.intrinsics;
  const eye = viewpoint.transform.translation;
  const pixel: Pixel = { column: across * width - 0.5, row: down * height - 0.5 };
  const at = (depth: number): Vector => deproject(viewpoint, pixel, depth);
  const before = (thing: Point): Point =>
    advance(eye, headingTo(eye, thing), Math.max(0, distance(eye, thing) - STEP_BACK));

  const fall = eye.z - at(1).z;
  const onFloor = fall > 0 ? at((eye.z - floorHeight) / fall) : null;
  const depth = millimetres ? readingAt(millimetres, across, down) / 1000 : 0;
  if (depth > 0) {
    const hit = at(depth);
    if (hit.z >= floorHeight + FLOOR_HEIGHT) return before(hit);
    // On the floor, the line of sight is finer than the thinned-out depth. A stair is not the floor.
    const { x, y } = onFloor && distance(onFloor, hit) < 0.15 * depth ? onFloor : hit;
    return { x, y };
  }

  const reach = Math.min(FURTHEST_GUESS, onFloor ? distance(eye, onFloor) : Infinity);
  const end = advance(eye, headingTo(eye, at(1)), reach);
  const wall = firstWall(await map(), eye, end);
  return wall ? before(wall) : end;
}

function readingAt(millimetres: Uint16Array, across: number, down: number): number {
  const rows = millimetres.length / COLUMNS;
  const column = clamp(Math.floor(across * COLUMNS), 0, COLUMNS - 1);
  return millimetres[clamp(Math.floor(down * rows), 0, rows - 1) * COLUMNS + column]!;
}

const firstWall = (map: Grid | undefined, from: Point, to: Point): Point | undefined =>
  map &&
  samplePath([from, to], map.resolution / 2).find((point) =>
    isOccupied(map.cells[cellAt(map, point)] ?? 0),
  );
