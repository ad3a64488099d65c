import type { Feedback } from '../../api/records.ts';
import { distance } from '../../geometry/pose.ts';
import { hasWord, keywordsOf } from '../../memory/words.ts';
import { labelOf, type Sighting } from '../../perception/sightings.ts';
import type { TaskContext } from '../context.ts';
import type { Destination } from '../progress.ts';

/** Returns a check that gives the feedback to halt with, once something new that fits is detected. */
export function watchFor(
  { robot, progress }: TaskContext,
  destination: Destination,
): () => Feedback | null {
  const wanted = keywordsOf(destination.lookFor ?? '');
  let checked = progress.sightings.length;
  let found: Sighting | undefined;
  const fits = (sighting: Sighting): boolean => {
    const label = keywordsOf(labelOf(sighting));
    // On the way to one thing, only a nearer one is news.
    const isFurther = distance(robot.pose, sighting) > distance(robot.pose, destination);
    if (destination.approach && isFurther) return false;
    return wanted.length > 0 && wanted.every((word) => hasWord(label, word));
  };
  return () => {
    found ??= progress.sightings.slice(checked).find(fits);
    checked = progress.sightings.length;
    if (!found) return null;
    const message = `Halted, as ${found.id} ${labelOf(found)} has come into view.`;
    return { outcome: 'interrupted', message, sighted: found.id };
  };
}
