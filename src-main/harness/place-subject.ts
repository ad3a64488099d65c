import type { Place } from '../api/records.ts';
import { distance, type Point, type Pose } from '../geometry/pose.ts';
import { isSameSpot } from '../memory/staleness/survey.ts';
import { isAlike, type Landmark } from '../perception/landmarks.ts';
import { isSteady, sightingOf, type Sighting } from '../perception/sightings.ts';
import { isAtSurface } from '../perception/within-reach.ts';
import type { TaskContext } from './context.ts';
import { detects, isAt, liesNear, spotBeside } from './motion/beside.ts';

/** A robot that made a place may have meant any look-alike within this many metres of it. */
const MAY_BE_MEANT = 1.35;
/** One within this many has been shifted, or was misjudged from afar. */
const THEREABOUTS = 4;
/** Metres from the middle of a thing. */
const SURELY_AT = 1.1;
/** A sighting any wider may be of two things side by side. */
const WIDEST_SINGLE = 1.3;
const REMEMBERED_LOOK_ALIKES = 6;

/**
 * The piece of furniture that a place only stands for, so that any side of it will do. There is none
 * where a person chose the spot: by making, moving or picking the place, or by pointing.
 */
export function furnitureOf(place: Place, context: TaskContext): Landmark | undefined {
  const { memory, task, surroundings, profile } = context;
  const isChosen =
    place.origin === 'operator' ||
    memory.tasks.state(task.id).placeId !== null ||
    memory.surveys.all(place.id).some((survey) => !isSameSpot(survey, place)) ||
    memory.dialogue.ofPlace(place.id).some(({ answer }) => answer?.point);
  if (isChosen || profile === 'paper') return undefined;
  const subject = surroundings.lookout.passOf(place).subject?.landmark;
  return subject?.text === null ? subject : undefined;
}

export interface Beside {
  /** Null for the place itself. */
  spot: () => Promise<Pose | null>;
  /** Whether a fresh look from the spot bears it out. */
  holds: () => Promise<boolean>;
}

/**
 * Where to stand to be at a place's furniture. Unless `anyWillDo`,
 * that is at all its look-alikes there, once each has been detected again: any may be the one meant.
 */
export function besideFurniture(
  place: Place,
  like: Landmark,
  anyWillDo: boolean,
  context: TaskContext,
): Beside {
  const { robot, memory, floorId, progress } = context;
  const mayBeMeant = (thing: Sighting): boolean =>
    isAlike(thing, like) && liesNear(thing, place, MAY_BE_MEANT);
  const remembered = memory.things
    .nearest(floorId, like.kind, place, REMEMBERED_LOOK_ALIKES)
    .filter((thing) => isSteady(thing) && mayBeMeant(thing));
  const meant = (): Sighting[] => {
    const seen = progress.sightings.filter(isSteady).filter(mayBeMeant).sort(nearestTo(robot.pose));
    if (anyWillDo) return seen.slice(0, 1);
    const isEachSeen =
      seen.length >= remembered.length && remembered.every((thing) => sightingOf(thing, seen));
    const isEachOne = seen.every(({ width }) => width < WIDEST_SINGLE);
    return isEachSeen && isEachOne ? seen.sort(nearestTo(place)) : [];
  };
  // The place is known to do, while the edge of a thing may be that of another in front of it.
  const spot = spotBeside(
    context,
    meant,
    (there, thing) => distance(there, thing) <= Math.max(SURELY_AT, distance(place, thing)),
  );
  const holds = async (): Promise<boolean> =>
    (await detects(context, () => meant()[0])) &&
    meant().every((thing) => thing.standsOut && isAt(context, thing));
  return { spot, holds };
}

const nearestTo = (spot: Point) => (a: Point, b: Point) => distance(a, spot) - distance(b, spot);

/** The nearest thing like a place's own, if the robot has arrived and is at none. */
export function outOfReach(
  place: Place,
  like: Landmark,
  context: TaskContext,
): Sighting | undefined {
  const { robot, progress, surroundings } = context;
  const near = progress.sightings
    .filter(
      (thing) =>
        isSteady(thing) && isAlike(thing, like) && liesNear(thing, robot.pose, THEREABOUTS),
    )
    .sort(nearestTo(robot.pose));
  const { costs } = surroundings.terrain;
  // No robot has stood at a place that was made in passing, so it takes more to bear one out.
  const isReached = (thing: Sighting): boolean =>
    place.origin === 'landmark'
      ? thing.standsOut && isAt(context, thing)
      : isAtSurface(costs, robot.pose, thing.surface);
  return near.some(isReached) ? undefined : near[0];
}
