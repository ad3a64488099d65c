import { advance, degrees, distance, radians, wrapAngle } from '../../geometry/pose.ts';
import type { DetectionNote, PlaceNote } from '../../harness/observation.ts';
import { LONGEST_LEG, MOST_LEGS } from '../../harness/tools/navigate-directions.ts';
import { readDirections, type Leg } from './directions.ts';
import type { Errand, Steps } from './errand.ts';
import { detectionNamedIn, placeNamedIn } from './matching.ts';

/** A candidate this many degrees from the direction given still lies that way. */
const SAME_WAY = 40;
const NEAR_THE_END = { metres: 1.5, share: 0.3 };

/** The whole of the first sentence that leads over stairs. */
const OVER_STAIRS = /(?<=^|[.;!] )[^.;!]*\b(?:(?<up>up|top of)|down|bottom of)(?: the )?stairs\b/i;

interface Following {
  why: string;
  /** The words of what to halt for, and the detections that really fit the goal. */
  lookFor?: string;
  sighted?: () => DetectionNote[];
  /** What a detector would call the goal, if the words lead all the way to it. */
  endsAt?: string;
  firstLegOnly?: boolean;
}

/** Does what some words say. Returns false if it could make nothing of them. */
export function* followWords(errand: Errand, answer: string, following: Following): Steps<boolean> {
  const stairs = OVER_STAIRS.exec(answer);
  if (!stairs) return yield* followOnTheLevel(errand, answer, following);
  const kind = stairs.groups?.up ? 'upstairs' : 'downstairs';
  const flight = () => errand.now.candidates.find((candidate) => candidate.kind === kind);
  const approach = answer.slice(0, stairs.index);
  if (readDirections(approach).length > 0) yield* followOnTheLevel(errand, approach, following);
  if (!flight()) return yield* followOnTheLevel(errand, answer.slice(stairs.index), following);
  yield* errand.travel('navigate_waypoint', { candidate: flight()!.id }, following.why);
  return true;
}

function* followOnTheLevel(errand: Errand, answer: string, following: Following): Steps<boolean> {
  const legs = readDirections(answer).slice(0, following.firstLegOnly ? 1 : MOST_LEGS);
  for (const left = [...legs]; left.length > 0;) {
    if (left.length < legs.length && following.sighted?.().length) break;
    const measured = left.findIndex((leg) => !hasLength(leg));
    if (measured === 0) yield* goOnwards(errand, left.shift()!, following.why);
    else yield* goAsTold(errand, left.splice(0, measured < 0 ? left.length : measured), following);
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

const hasLength = ({ metres }: Leg): boolean => metres !== 'onwards' && metres > 0;

/** Degrees to the left, for a robot with this heading. */
const turnFor = ({ angle, from }: Leg, yaw: number): number =>
  degrees(wrapAngle(radians(angle) - (from === 'east' ? yaw : 0)));

function* goAsTold(errand: Errand, told: Leg[], following: Following): Steps<void> {
  const { why, lookFor, sighted, endsAt } = following;
  let end = errand.now.pose;
  const legs = told.map((leg) => {
    const turn = Math.round(turnFor(leg, end.yaw));
    const [yaw, metres] = [end.yaw + radians(turn), Math.min(LONGEST_LEG, Number(leg.metres))];
    end = { ...advance(end, yaw, metres), yaw };
    return { turn, metres };
  });
  // One that lies far from the end is another of its kind, and further by path.
  const slack =
    NEAR_THE_END.metres + NEAR_THE_END.share * Math.hypot(...legs.map((leg) => leg.metres));
  const isMeant = (note: DetectionNote): boolean => {
    const { pose } = errand.now;
    const spot = advance(pose, pose.yaw + radians(note.bearing), note.distance);
    return !endsAt || distance(spot, end) < slack || note.distance < distance(pose, end);
  };
  let feedback = yield* errand.travel('navigate_directions', { legs, lookFor, endsAt }, why);
  while (feedback.sighted !== undefined && !sighted?.().some(isMeant))
    feedback = yield* errand.travel('resume_navigation', {}, 'That is not the one meant.');
}

/** As far as the way goes in a direction, or else only round to face it. */
function* goOnwards(errand: Errand, leg: Leg, why: string): Steps<void> {
  const { pose, candidates } = errand.now;
  const turn = turnFor(leg, pose.yaw);
  const offBy = (bearing: number): number => Math.abs(degrees(wrapAngle(radians(bearing - turn))));
  const headway = ({ distance, bearing }: (typeof candidates)[number]): number =>
    distance * Math.cos(radians(2 * offBy(bearing)));
  const [best] = candidates
    .filter(({ kind, bearing }) => kind !== 'pointed' && offBy(bearing) <= SAME_WAY)
    .sort((a, b) => headway(b) - headway(a));
  const repeat = Math.round(Math.abs(turn) / errand.now.stride.degrees);
  if (best && leg.metres === 'onwards')
    yield* errand.travel('navigate_waypoint', { candidate: best.id }, why);
  else if (repeat > 0)
    yield* errand.call('move', { direction: turn > 0 ? 'left' : 'right', repeat }, why);
}
