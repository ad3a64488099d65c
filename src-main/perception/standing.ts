import type { CostMap } from '../geometry/cost-map.ts';
import { samplePath } from '../geometry/path.ts';
import { distance, headingTo, type Point, type Pose } from '../geometry/pose.ts';

const VIEWING_DISTANCE = 0.7;

/** Where to stand to face something: on the line that it was seen along, so never behind a wall. */
export function standingPose(costs: CostMap, thing: Point, seenFrom: Point, radius: number): Pose {
  const spot =
    samplePath([thing, seenFrom], 0.05).find(
      (point) =>
        distance(point, thing) >= VIEWING_DISTANCE && costs.clearanceAt(point) >= radius + 0.1,
    ) ?? seenFrom;
  return { x: spot.x, y: spot.y, yaw: headingTo(spot, thing) };
}
