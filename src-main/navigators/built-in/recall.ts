import type { Feedback } from '../../api/records.ts';
import { ANOTHER } from '../../harness/motion/watch-for.ts';
import { Visit } from '../../harness/visit.ts';
import { sharesWord } from '../../memory/words.ts';
import type { Errand, Steps } from './errand.ts';
import type { Sought } from './goal.ts';
import { detectionsFor, placeFor } from './matching.ts';

/** How the search for a goal ended. `isNew` means that the memory did not have it. */
export type Result = { arrived: true; isNew: boolean } | { arrived: false; why: string };

export const resultOf = (feedback: Feedback, isNew: boolean): Result =>
  feedback.outcome === 'arrived'
    ? { arrived: true, isNew }
    : { arrived: false, why: feedback.message };

/** Directions lead to the same place only from the same start: so many metres and degrees from it. */
const SAME_START = { metres: 1, degrees: 25 };

/** Goes to the place that the memory has for the goal. Null if it has none, the thing is not at it, or a nearer one will do. */
export function* recall(errand: Errand, sought: Sought): Steps<Result | null> {
  const { goal, goalPlaceId } = errand.now;
  for (;;) {
    const emptied = lossesOf(errand).map(({ placeId }) => placeId);
    const place = goalPlaceId ?? rememberedPlace(errand, sought, emptied);
    if (!place) return null;
    const lookFor = sought.kind === 'any' && !goalPlaceId ? sought.thing : undefined;
    if (lookFor && seesNearerThan(errand, place)) return null;
    const feedback = yield* errand.reach(
      'navigate_place',
      { place, lookFor },
      'The memory has this place.',
    );
    if (goalPlaceId) return resultOf(feedback, false);
    if (feedback.sighted !== undefined) continue;
    if (lossesOf(errand).length === emptied.length) {
      // A particular one was confirmed from the place, and a look-alike may be all that is detected.
      const fellShort = feedback.shortOf !== undefined && sought.kind !== 'particular';
      return fellShort ? null : resultOf(feedback, false);
    }
    const isInSight = detectionsFor(goal, errand.now.detections).length > 0;
    if (!isInSight && errand.now.tools.includes('look_around'))
      yield* errand.call('look_around', {}, 'It has gone from here, but may be nearby.');
  }
}

function seesNearerThan({ now }: Errand, placeId: string): boolean {
  const away = now.matchingPlaces.find(({ id }) => id === placeId)?.distance ?? Infinity;
  return detectionsFor(now.goal, now.detections).some(
    ({ distance, wasGlimpsed }) => !wasGlimpsed && away - distance > ANOTHER,
  );
}

function rememberedPlace({ now }: Errand, { kind }: Sought, emptied: string[]): string | undefined {
  // Only the photo says which "this chair" is, and the policy cannot look at it: a person must.
  if (now.goalPhoto) return undefined;
  if (kind === 'directions') {
    const { start, placeIds = [] } = now.lastTime ?? {};
    const isSameStart =
      start && start.distance < SAME_START.metres && Math.abs(start.facing) < SAME_START.degrees;
    return isSameStart && emptied.length === 0 ? placeIds[0] : undefined;
  }
  // After one loss, another place in doubt is not worth the drive.
  const places = now.matchingPlaces.filter(
    ({ id, doubt }) => emptied.length === 0 || (doubt === null && !emptied.includes(id)),
  );
  return placeFor(now.goal, places)?.id;
}

/** The stage's visits to places that the thing wanted had gone from. */
export const lossesOf = ({ now: { goal, history, stage } }: Errand): Visit[] =>
  history.slice(stage.firstDecision - 1).flatMap(({ feedback }) => {
    const visit = Visit.safeParse(feedback).data;
    return visit?.gone && sharesWord(goal, visit.gone) ? [visit] : [];
  });
