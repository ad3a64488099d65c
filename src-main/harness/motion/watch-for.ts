import type { Feedback } from '../../api/records.ts';
import { distance } from '../../geometry/pose.ts';
import { hasWord, keywordsOf } from '../../memory/words.ts';
import { isSteady, labelOf, type Sighting } from '../../perception/sightings.ts';
import type { TaskContext } from '../context.ts';
import type { Destination } from '../progress.ts';

/** A thing that is this many metres nearer than a place is not the place's own. */
export const ANOTHER = 2.5;

/** Returns whether a sighting's label has every one of some words. No words describe nothing. */
export function describedBy(words = ''): (sighting: Sighting) => boolean {
  const wanted = keywordsOf(words);
  return (sighting) => {
    const label = keywordsOf(labelOf(sighting));
    return wanted.length > 0 && wanted.every((word) => hasWord(label, word));
  };
}

/** Returns a check that gives the feedback to halt with, once something new that fits is steadily detected. */
export function watchFor(
  { robot, progress, surroundings }: TaskContext,
  destination: Destination,
): () => Feedback | null {
  const isWanted = describedBy(destination.lookFor);
  const weighed = new Set([...progress.sightings.filter(isSteady), ...surroundings.inView]);
  let found: Sighting | undefined;
  const fits = (sighting: Sighting): boolean => {
    // On the way to one such thing, only a nearer one is news.
    const saving = distance(robot.pose, destination) - distance(robot.pose, sighting);
    const isNews = destination.placeId ? saving > ANOTHER : !destination.approach || saving >= 0;
    return isNews && isWanted(sighting);
  };
  return () => {
    if (destination.lookFor === undefined) return null;
    const fresh = progress.sightings.filter((it) => isSteady(it) && !weighed.has(it));
    for (const sighting of fresh) weighed.add(sighting);
    found ??= fresh.find(fits);
    if (!found) return null;
    const message = `Halted, as ${found.id} ${labelOf(found)} has come into view.`;
    return { outcome: 'interrupted', message, sighted: found.id };
  };
}
