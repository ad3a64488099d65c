import type { Place } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import { isSameSpot } from '../memory/staleness/survey.ts';
import { isAlike, type Landmark } from '../perception/landmarks.ts';
import { sightingOf, type Sighting } from '../perception/sightings.ts';
import { isAtSurface } from '../perception/within-reach.ts';
import type { TaskContext } from './context.ts';
import { liesNear } from './motion/beside.ts';

/** A robot that made a place may have meant any look-alike within this many metres of it. */
const MAY_BE_MEANT = 1.35;
/** One within this many has been shifted, or was misjudged from afar. */
const THEREABOUTS = 4;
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

/**
 * Returns the things that a robot must be at, to be at a place. There are none until every look-alike
 * remembered there has been detected again, since the hidden one may be the one meant.
 */
export function thingsOf(place: Place, like: Landmark, context: TaskContext): () => Sighting[] {
  const { memory, floorId, progress } = context;
  const mayBeMeant = (thing: Sighting): boolean =>
    isAlike(thing, like) && liesNear(thing, place, MAY_BE_MEANT);
  const remembered = memory.things
    .nearest(floorId, like.kind, place, REMEMBERED_LOOK_ALIKES)
    .filter(mayBeMeant);
  return () => {
    const seen = progress.sightings.filter(mayBeMeant);
    return remembered.every((thing) => sightingOf(thing, seen)) ? seen : [];
  };
}

/** The nearest thing like a place's own, if the robot has arrived and is at none. */
export function outOfReach(like: Landmark, context: TaskContext): Sighting | undefined {
  const { robot, progress, surroundings } = context;
  const near = progress.sightings
    .filter((thing) => isAlike(thing, like) && liesNear(thing, robot.pose, THEREABOUTS))
    .sort((a, b) => distance(a, robot.pose) - distance(b, robot.pose));
  const { costs } = surroundings.terrain;
  return near.some(({ surface }) => isAtSurface(costs, robot.pose, surface)) ? undefined : near[0];
}
