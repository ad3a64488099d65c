import { landmarkName, type DetectionNote } from '../../harness/observation.ts';
import { MAX_LANDMARKS } from '../../harness/tools/remember-place.ts';
import type { Errand, Steps } from './errand.ts';
import { readGoal } from './goal.ts';
import { detectionsFor } from './matching.ts';
import { lossesOf, recall } from './recall.ts';
import { Search } from './search.ts';

/** From memory if it can; else by sight; else by asking; else by exploring. Then it remembers. */
export function* policy(errand: Errand): Steps<void> {
  const sought = readGoal(errand.now.goal);
  const subject = sought.name;
  const result = (yield* recall(errand, sought)) ?? (yield* new Search(errand, sought).run());
  const news = lossesOf(errand).map(({ placeId, found }) => `At ${placeId}: ${found}`);
  const summary = (outcome: string): string => [outcome, ...news].join(' ').slice(0, 1000);

  const name = result.arrived && result.isNew ? subject : undefined;
  const landmarks = landmarksPassed(errand, name);
  if ((name !== undefined || landmarks.length > 0) && errand.now.decisionsLeft > 1) {
    yield* errand.call(
      'remember_place',
      {
        name,
        landmarks,
        ...(name && sought.kind === 'directions' && { description: errand.now.goal }),
      },
      'So that nobody need be asked next time.',
    );
  }
  yield* result.arrived
    ? errand.call(
        'stop',
        { result: 'arrived', summary: summary(`Reached "${subject}".`) },
        'This is the goal.',
      )
    : errand.call(
        'stop',
        { result: 'gave_up', summary: summary(result.why) },
        'There is nothing left to try.',
      );
}

/** Signs, and objects that are the only one of their kind: a second would make the name ambiguous. */
function landmarksPassed(
  { now: { goal, detections } }: Errand,
  goalName: string | undefined,
): string[] {
  const isGoal = (detection: DetectionNote): boolean =>
    goalName !== undefined && detectionsFor(goal, [detection]).length > 0;
  return [...Map.groupBy(detections, landmarkName).values()]
    .filter((alike) => alike.length === 1 || alike[0]!.text !== null)
    .map((alike) => alike[0]!)
    .filter((detection) => detection.isNewLandmark && !detection.hasNamesake && !isGoal(detection))
    .slice(0, MAX_LANDMARKS)
    .map(({ id }) => id);
}
