import { Visit } from '../../harness/visit.ts';
import type { Errand, Steps } from './errand.ts';

/** Goes to the task's place, and says what is there. It searches for nothing, and remembers nothing. */
export function* check(errand: Errand): Steps<void> {
  const input = { place: errand.now.goalPlaceId ?? '' };
  let feedback = yield* errand.travel('navigate_place', input, 'The operator wants it checked.');
  if (feedback.couldTell === false && errand.now.tools.includes('look_around')) {
    yield* errand.call('look_around', {}, 'Its landmarks may be out of view.');
    feedback = yield* errand.travel('navigate_place', input, 'To compare it again.');
  }
  const found = Visit.safeParse(feedback).data?.found;
  yield* errand.call(
    'stop',
    { result: found ? 'arrived' : 'gave_up', summary: found ?? feedback.message },
    'That is all that a check does.',
  );
}
