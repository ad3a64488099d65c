import { cellAt } from '../geometry/grid.ts';
import { distance } from '../geometry/pose.ts';
import type { Thing } from '../memory/things.ts';
import { hasWord, keywordsOf } from '../memory/words.ts';
import { sightingOf } from '../perception/sightings.ts';
import type { TaskContext } from './context.ts';

const THINGS_SHOWN = 5;
/** A place this near to a thing may be about it. */
const ITS_PLACE = 2.5;
/** Floor that is seen to have this much room all round has nothing standing on it. */
const VACANT = 0.3;

/** Signs become places, and doors have a store of their own. */
const isFurniture = ({ kind, text }: Pick<Thing, 'kind' | 'text'>): boolean =>
  text === null && !/\b(?:door|person)$/.test(kind);

/** Keeps what a task has seen for the tasks to come. */
export function storeThings({ memory, floorId, progress }: TaskContext): void {
  memory.things.note(floorId, progress.sightings.filter(isFurniture));
}

/** The things of a kind that a goal names, which earlier tasks saw and this one has not, nearest first. */
export function recallThings(context: TaskContext, goal: string): Thing[] {
  const { memory, floorId, robot, progress, surroundings } = context;
  const { terrain } = surroundings;
  const words = keywordsOf(goal);
  const things = memory.things
    .kindsOn(floorId)
    .filter((kind) => hasWord(words, keywordsOf(kind).at(-1) ?? ''))
    .flatMap((kind) => memory.things.nearest(floorId, kind, robot.pose, 2 * THINGS_SHOWN))
    .filter((thing) => !sightingOf(thing, progress.sightings));
  const hasGone = (thing: Thing): boolean =>
    terrain.hasSeen(cellAt(terrain.known, thing)) && terrain.costs.clearanceAt(thing) > VACANT;
  // Retiring a place must not be undone by the back door.
  const isRetired = (thing: Thing): boolean =>
    memory.places.hasRetiredNear(floorId, thing, ITS_PLACE);

  for (const { id } of things.filter(hasGone)) memory.things.forget(id);
  const isNamedInFull = ({ kind }: Thing): number =>
    Number(keywordsOf(kind).every((word) => hasWord(words, word)));
  return things
    .filter((thing) => !hasGone(thing) && !isRetired(thing))
    .sort(
      (a, b) =>
        isNamedInFull(b) - isNamedInFull(a) || distance(robot.pose, a) - distance(robot.pose, b),
    )
    .slice(0, THINGS_SHOWN);
}
