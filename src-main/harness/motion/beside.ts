import { between, distance, headingTo, type Point, type Pose } from '../../geometry/pose.ts';
import type { Sighting } from '../../perception/sightings.ts';
import { nearestWithinReach } from '../../perception/within-reach.ts';
import type { TaskContext } from '../context.ts';

/** Metres driven. */
const CHOOSES_EVERY = 0.4;
/** A spot this far from the one chosen is worth a change of course. */
const WORTH_MOVING = 0.2;

/** Whether some of a thing lies within so many metres of a spot. */
export const liesNear = ({ surface }: Sighting, spot: Point, metres: number): boolean =>
  surface.some((point) => distance(point, spot) < metres);

/**
 * Returns where to stand to be at all of some things, coming from where the robot is now; null while
 * there are none, or no such spot. It is chosen again as the robot drives and sees more.
 */
export function spotBeside(
  { robot, surroundings }: TaskContext,
  things: () => Sighting[],
): () => Pose | null {
  const { terrain, radius } = surroundings;
  let chosen: { at: Point; ids: string; spot: Pose | null } | undefined;
  return () => {
    const meant = things();
    const ids = meant.map(({ id }) => id).join();
    const kept = chosen?.ids === ids ? chosen : undefined;
    if (kept && distance(kept.at, robot.pose) < CHOOSES_EVERY) return kept.spot;

    for (const thing of meant) terrain.makeRoomFor(thing);
    const surfaces = meant.map(({ surface }) => surface);
    const fresh = nearestWithinReach(terrain.costs, radius, robot.pose, ...surfaces);
    const spot =
      fresh && kept?.spot && distance(fresh, kept.spot) < WORTH_MOVING
        ? kept.spot
        : fresh && { ...fresh, yaw: headingTo(fresh, between(meant[0]!, meant.at(-1)!, 0.5)) };
    chosen = { at: robot.pose, ids, spot };
    return spot;
  };
}
