import {
  advance,
  clamp,
  fromFrame,
  wrapAngle,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { FURNITURE } from './catalogue.ts';
import { cornersOf, furnitureFootprint, overlap, type Footprint } from './footprint.ts';
import type { Gap } from './gaps.ts';
import type { Lift } from './rmf-file.ts';
import type { Furniture, Wall } from './world.ts';

/** As Open-RMF builds them. */
const WALL_THICKNESS = 0.1;
const SHAFT_GAP = 0.05;
/** How far a lift's doors may move out from the shaft, to stand on the face of the lobby's wall. */
const STAND_OFFS = Array.from({ length: 25 }, (_, step) => step * 0.02);

export const wallAlong = (ends: Gap, material: Wall['material']): Wall => ({
  ...ends,
  thickness: WALL_THICKNESS,
  material,
  colour: 'white',
});

/** A closed shaft, with lift doors on the outside wherever the cabin opens on this level. */
export function liftAt(
  cabin: Pose,
  lift: Lift,
  level: string,
  walls: Footprint[],
): { shaft: Wall[]; fronts: Furniture[] } {
  const half = { x: lift.width / 2 + SHAFT_GAP, y: lift.depth / 2 + SHAFT_GAP };
  const corners = cornersOf({ ...cabin, length: 2 * half.x, breadth: 2 * half.y });
  const shaft = corners.map((to, i) => wallAlong({ from: corners.at(i - 1)!, to }, 'plaster'));
  const doors = lift.level_doors![level]!.flatMap((name) => lift.doors?.[name] ?? []);
  const { size, colours } = FURNITURE.lift;

  const fronts = doors.map((door) => {
    const isAtEnd = Math.abs(Math.abs(door.x) - half.x) <= Math.abs(Math.abs(door.y) - half.y);
    const [out, along] = isAtEnd ? (['x', 'y'] as const) : (['y', 'x'] as const);
    const normal = { x: 0, y: 0, [out]: door[out] > 0 ? 1 : -1 };
    const centre = { x: 0, y: 0 };
    centre[along] = clamp(door[along], -half[along], half[along]);
    centre[out] = normal[out] * (half[out] + (WALL_THICKNESS + size.depth) / 2);
    const front: Furniture = {
      kind: 'lift',
      ...fromFrame(cabin, centre),
      yaw: wrapAngle(cabin.yaw + Math.atan2(normal.y, normal.x)),
      size: { ...size, width: clamp(door.width, size.width, 2 * half[along]) },
      colour: colours[0],
    };
    const spots = STAND_OFFS.map((metres) => ({ ...front, ...advance(front, front.yaw, metres) }));
    return (
      spots.find((it) => !walls.some((wall) => overlap(wall, furnitureFootprint(it)))) ?? front
    );
  });
  return { shaft, fronts };
}
