import { between, distance, headingTo, type Point, type Pose } from '../../geometry/pose.ts';
import { isSteady, type Sighting } from '../../perception/sightings.ts';
import { isAtSurface, nearestWithinReach } from '../../perception/within-reach.ts';
import type { TaskContext } from '../context.ts';

/** Metres driven. */
const CHOOSES_EVERY = 0.4;
/** A spot this far from the one chosen is worth a change of course. */
const WORTH_MOVING = 0.08;
/** Metres between the points of two things: to be one point, and to be one surface at one height. */
const SHARED = { point: 0.15, surface: 0.3, height: 0.35 };
/** A thing that is hard to place could have the robot drive from side to side for ever. */
const OTHER_SIDE = { metres: 1.5, times: 2 };
const LOOKS = { most: 3, apart: 0.2 };

/** A sighting, or something marked in a view, which has no id or kind. */
type Thing = Pick<Sighting, 'x' | 'y' | 'surface'> & Partial<Pick<Sighting, 'id' | 'kind' | 'z'>>;

/** Whether some of a thing lies within so many metres of a spot. */
export const liesNear = ({ surface }: Thing, spot: Point, metres: number): boolean =>
  surface.some((point) => distance(point, spot) < metres);

/**
 * A chair at a table is easily taken for the table's edge, so no point that both claim is trusted. A thing
 * that lies mostly on another may be nothing but that one, standing in front of it.
 */
function ownSurface({ progress }: TaskContext, { kind, surface, z = 0 }: Thing): Point[] {
  const others = progress.sightings.filter(
    (it) => kind && it.kind !== kind && isSteady(it) && Math.abs(it.z - z) < SHARED.height,
  );
  const clearBy = (metres: number): Point[] =>
    surface.filter((point) => !others.some((other) => liesNear(other, point, metres)));
  return clearBy(SHARED.surface).length > surface.length / 2 ? clearBy(SHARED.point) : [];
}

export const isAt = (context: TaskContext, thing: Thing): boolean =>
  isAtSurface(context.surroundings.terrain.costs, context.robot.pose, ownSurface(context, thing));

/** Whether something is in view. A detector misses now and then, so one frame does not settle it. */
export async function detects(
  { robot, surroundings, signal }: TaskContext,
  sighted: () => Sighting | undefined,
): Promise<boolean> {
  for (let looks = 1; ; looks++) {
    await surroundings.look();
    if (surroundings.inView.some((sighting) => sighting === sighted())) return true;
    if (looks === LOOKS.most) return false;
    await robot.wait(LOOKS.apart, signal);
  }
}

/**
 * Returns where to stand to be at all of some things, coming from where the robot is now; null while
 * there are none, or no such spot. It is chosen again as the robot drives and sees more.
 */
export function spotBeside(
  context: TaskContext,
  things: () => Thing[],
  isAllowed?: (spot: Point, thing: Thing) => boolean,
): () => Promise<Pose | null> {
  const { robot, surroundings } = context;
  const { terrain, radius } = surroundings;
  let chosen: { at: Point; ids: string; spot: Pose | null } | undefined;
  let sidesChanged = 0;
  return async () => {
    if (chosen && sidesChanged > OTHER_SIDE.times) return chosen.spot;
    const meant = things();
    const ids = meant.map(({ id }) => id).join();
    const kept = chosen?.ids === ids ? chosen : undefined;
    if (kept && distance(kept.at, robot.pose) < CHOOSES_EVERY) return kept.spot;

    for (const thing of meant) await terrain.makeRoomFor(thing);
    const surfaces = meant.map((thing) => ownSurface(context, thing));
    const fresh = nearestWithinReach(terrain.costs, radius, robot.pose, surfaces, (spot) =>
      meant.every((thing) => isAllowed?.(spot, thing) ?? true),
    );
    const spot =
      fresh && kept?.spot && distance(fresh, kept.spot) < WORTH_MOVING
        ? kept.spot
        : fresh && { ...fresh, yaw: headingTo(fresh, between(meant[0]!, meant.at(-1)!, 0.5)) };
    if (kept?.spot && (!spot || distance(spot, kept.spot) > OTHER_SIDE.metres)) sidesChanged++;
    chosen = { at: robot.pose, ids, spot };
    return spot;
  };
}
