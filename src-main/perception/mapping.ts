import { advance, distance, headingTo, intoFrame, type Point } from '../geometry/pose.ts';
import { rotate, type Vector } from '../geometry/transform.ts';
import { metresAt, type DepthView, type Scan } from '../robot/robot.ts';
import { projector } from './projection.ts';
import type { Terrain } from './terrain.ts';

/** Beyond this, readings are too sparse and too coarse to put on the map. */
export const MAPPING_RANGE = 5;
/** Beyond this, a thin obstacle can fall between two rays, and must not be taken for gone. */
const CLEARING_RANGE = 3;
/** How far past an obstacle a reading must reach to show that it has gone. */
const SEEN_THROUGH = 0.15;
/** Anything lower than this is the floor. */
export const FLOOR_HEIGHT = 0.07;
const COLUMNS_READ = 160;
const ROWS_READ = 120;

/** The heights between which things are in the robot's way. */
export interface HeightBand {
  floor: number;
  top: number;
}

/** Marks what a depth image shows to be free, in the way, or no longer in the way. */
export function mapDepth(terrain: Terrain, view: DepthView, band: HeightBand): void {
  const { width, height, fx, fy, cx, cy } = view.intrinsics;
  const { translation: eye, rotation } = view.transform;
  clearSeenThrough(terrain, view);

  const right = rotate(rotation, { x: 1, y: 0, z: 0 });
  const down = rotate(rotation, { x: 0, y: 1, z: 0 });
  const ahead = rotate(rotation, { x: 0, y: 0, z: 1 });
  const rowStride = Math.ceil(height / ROWS_READ);
  const freeUpTo: Point[] = [];

  for (let column = 0; column < width; column += Math.ceil(width / COLUMNS_READ)) {
    const across = (column - cx) / fx;
    let obstacleRange = Infinity;
    let seenRange = 0;
    let markedRange = NaN;
    let furthestX = 0;
    let furthestY = 0;
    for (let row = 0; row < height; row += rowStride) {
      const depth = metresAt(view, column, row);
      if (depth === 0) continue;
      const below = (row - cy) / fy;
      const z = eye.z + (ahead.z + right.z * across + down.z * below) * depth;
      if (z > band.top) continue;
      const x = (ahead.x + right.x * across + down.x * below) * depth;
      const y = (ahead.y + right.y * across + down.y * below) * depth;
      const range = Math.sqrt(x * x + y * y);
      if (range > seenRange) {
        seenRange = range;
        furthestX = x;
        furthestY = y;
      }
      if (z < band.floor + FLOOR_HEIGHT || range > MAPPING_RANGE) continue;
      obstacleRange = Math.min(obstacleRange, range);
      // The rest of an upright surface falls in the same cell.
      if (Math.abs(range - markedRange) < 0.005) continue;
      markedRange = range;
      terrain.markObstacle({ x: eye.x + x, y: eye.y + y, z });
    }
    const freeRange = Math.min(obstacleRange - terrain.known.resolution, seenRange, MAPPING_RANGE);
    if (freeRange > 0) freeUpTo.push(advance(eye, Math.atan2(furthestY, furthestX), freeRange));
  }
  for (const end of freeUpTo) sweep(terrain, eye, end);
}

/** Marks what a laser hit, and forgets its earlier hits that it now sees past. */
export function mapScan(terrain: Terrain, { pose, firstAngle, angleStep, ranges }: Scan): void {
  terrain.clearObstacles(pose, CLEARING_RANGE, (surface) => {
    if (surface.z !== pose.z) return false;
    const turn = 2 * Math.PI * Math.sign(angleStep);
    const angle = (((headingTo(pose, surface) - pose.yaw - firstAngle) % turn) + turn) % turn;
    const beam = Math.round(angle / angleStep);
    const beyond = distance(pose, surface) + SEEN_THROUGH;
    return [beam - 1, beam, beam + 1].every((index) => (ranges[index] ?? NaN) > beyond);
  });
  ranges.forEach((range, beam) => {
    if (!(range <= MAPPING_RANGE)) return;
    const hit = advance(pose, pose.yaw + firstAngle + beam * angleStep, range);
    terrain.markObstacle({ ...hit, z: pose.z });
  });
}

/** Marks the floor that a laser's beams crossed as free. A beam with no reading says nothing. */
export function sweepScan(terrain: Terrain, { pose, firstAngle, angleStep, ranges }: Scan): void {
  ranges.forEach((range, beam) => {
    const free = Math.min(range - terrain.known.resolution, MAPPING_RANGE);
    if (free > 0)
      sweep(terrain, pose, advance(pose, pose.yaw + firstAngle + beam * angleStep, free));
  });
}

export function clearSeenThrough(terrain: Terrain, view: DepthView): void {
  const { width, height } = view.intrinsics;
  const project = projector(view);
  terrain.clearObstacles(view.transform.translation, CLEARING_RANGE, (surface: Vector) => {
    const pixel = project(surface);
    if (!pixel) return false;
    const column = Math.round(pixel.column);
    const row = Math.round(pixel.row);
    if (column < 1 || row < 1 || column > width - 2 || row > height - 2) return false;
    for (let y = row - 1; y <= row + 1; y++) {
      for (let x = column - 1; x <= column + 1; x++) {
        if (metresAt(view, x, y) < pixel.depth + SEEN_THROUGH) return false;
      }
    }
    return true;
  });
}

export function sweep(terrain: Terrain, from: Point, to: Point): void {
  const { origin, resolution, width, height } = terrain.known;
  const start = intoFrame(origin, from);
  const end = intoFrame(origin, to);
  const steps = Math.ceil((1.5 * distance(from, to)) / resolution);
  for (let step = 0; step <= steps; step++) {
    const column = Math.floor((start.x + ((end.x - start.x) * step) / steps) / resolution);
    const row = Math.floor((start.y + ((end.y - start.y) * step) / steps) / resolution);
    if (column < 0 || row < 0 || column >= width || row >= height) return;
    terrain.markFree(row * width + column);
  }
}
