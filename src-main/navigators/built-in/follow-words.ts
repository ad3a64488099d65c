import { degrees, radians, wrapAngle } from '../../geometry/pose.ts';
import type { PlaceNote } from '../../harness/observation.ts';
import { MAX_REPEAT, STEP_DEGREES, STEP_METRES } from '../../harness/tools/move.ts';
import { readDirections, type Leg } from './directions.ts';
import type { Errand, Steps } from './errand.ts';
import { detectionNamedIn, placeNamedIn } from './matching.ts';

/** A candidate this many degrees from the direction given still lies that way. */
const SAME_WAY = 40;
const MAX_LEGS = 8;

/** Does what an answer in words says. Returns false if it could make nothing of it. */
export function* followWords(
  errand: Errand,
  answer: string,
  goalIsInSight: () => boolean,
): Steps<boolean> {
  const legs = readDirections(answer).slice(0, MAX_LEGS);
  for (const leg of legs) {
    if (!goalIsInSight()) yield* followLeg(errand, leg, `The operator said: "${answer}"`);
  }
  if (legs.length > 0) return true;

  const found = yield* errand.call(
    'search_memory',
    { query: answer },
    'The answer may name a place.',
  );
  const place = placeNamedIn(answer, (found.places ?? []) as PlaceNote[]);
  const detection = detectionNamedIn(answer, errand.now.detections);
  if (place) {
    yield* errand.travel(
      'navigate_place',
      { place: place.id },
      `The operator named "${place.name}".`,
    );
  } else if (detection) {
    const why = `The operator named the ${detection.label}.`;
    yield* errand.travel('navigate_object', { detection: detection.id }, why);
  }
  return (place ?? detection) !== undefined;
}

function* followLeg(errand: Errand, { angle, from, metres }: Leg, why: string): Steps<void> {
  const { pose, candidates } = errand.now;
  const turn = degrees(wrapAngle(radians(angle) - (from === 'east' ? pose.yaw : 0)));
  const offBy = (bearing: number): number => Math.abs(degrees(wrapAngle(radians(bearing - turn))));

  if (metres === 'onwards') {
    const headway = ({ distance, bearing }: (typeof candidates)[number]): number =>
      distance * Math.cos(radians(2 * offBy(bearing)));
    const [best] = candidates
      .filter(({ kind, bearing }) => kind !== 'pointed' && offBy(bearing) <= SAME_WAY)
      .sort((a, b) => headway(b) - headway(a));
    if (best) {
      yield* errand.travel('navigate_waypoint', { candidate: best.id }, why);
      return;
    }
  }

  const turns = Math.round(Math.abs(turn) / STEP_DEGREES);
  if (turns > 0)
    yield* errand.call('move', { direction: turn > 0 ? 'left' : 'right', repeat: turns }, why);
  let steps = metres === 'onwards' ? 0 : Math.min(MAX_REPEAT, Math.round(metres / STEP_METRES));
  for (let requests = 0; steps > 0; requests++) {
    const moved = yield* errand.call('move', { direction: 'forward', repeat: steps }, why);
    if (moved.outcome !== 'door_closed' || (yield* errand.haveDoorOpened(requests)) === 'barred')
      return;
    steps = Math.round((moved.distanceLeft ?? 0) / STEP_METRES);
  }
}
