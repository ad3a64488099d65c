import { distance } from '../geometry/pose.ts';
import type { Report } from '../memory/staleness/belief.ts';
import { isAlike } from '../perception/landmarks.ts';
import { outlineChange } from '../perception/outline.ts';
import type { Sighting } from '../perception/sightings.ts';
import type { Pass, Tally } from './lookout.ts';
import { metres } from './wording.ts';

/** A detection outweighs any frames without one for this many seconds: they are of the same pass. */
const SAME_PASS = 60;
/** A robot on the move needs this many frames to say that it has looked. */
const FRAMES_IN_PASSING = 3;
/** A place about no one thing must lose this many sorts of landmark, and this share of those looked for. */
const EMPTIED = { count: 3, share: 0.75 };
const RESHAPED = 0.5;
/** A robot that has to stop this many metres short of where another stood has found the spot taken. */
const CROWDED_OUT = 0.5;
const NEARBY = 15;

type Found = Pick<Report, 'finding' | 'detail'>;

const hasStoodAt = ({ end }: Pass): boolean => end !== null && 'offBy' in end;

/** What a task's frames, taken together, say of a landmark. Null if the robot has not really looked. */
export function fateOf(tally: Tally, pass: Pass): 'seen' | 'gone' | 'undetected' | null {
  const { detectedAt, lookedAt, air, something, otherText } = tally;
  const hasLooked = air + something >= (hasStoodAt(pass) ? 1 : FRAMES_IN_PASSING);
  if (detectedAt !== null && (lookedAt - detectedAt < SAME_PASS || !hasLooked)) return 'seen';
  if (!hasLooked) return null;
  return air > something || otherText !== null ? 'gone' : 'undetected';
}

/** What a task has found at a place so far, if anything. */
export function reportOn(pass: Pass, sightings: readonly Sighting[]): Report | null {
  const { subject, end } = pass;
  const isVisit = hasStoodAt(pass);
  const ofSubject = subject ? subjectFound(subject, pass) : null;
  if (subject && ofSubject?.finding === 'gone')
    return { ...ofSubject, isVisit, elsewhere: seenElsewhere(subject, pass, sightings) };

  const found: Found | null =
    end && 'blockedBy' in end
      ? { finding: 'blocked', detail: `The way there was blocked. ${end.blockedBy}` }
      : subject
        ? (ofSubject ?? geometryFound(pass))
        : (geometryFound(pass) ?? landmarksFound(pass));
  if (found) return { ...found, isVisit, elsewhere: null };
  const detail = 'The robot stood there, and saw nothing to tell whether it has changed.';
  return isVisit ? { finding: 'reached', detail, isVisit, elsewhere: null } : null;
}

function subjectFound(tally: Tally, pass: Pass): Found | null {
  const { landmark, otherText } = tally;
  const it = `The ${landmark.label}`;
  const fate = fateOf(tally, pass);
  if (fate === null) return null;
  if (fate === 'seen') return { finding: 'seen', detail: `${it} was there.` };
  if (fate === 'gone') {
    const detail = otherText === null ? `${it} has gone.` : `${it} now says "${otherText}".`;
    return { finding: 'gone', detail };
  }
  return landmark.text === null
    ? { finding: 'undetected', detail: `${it} was not detected, though something stands there.` }
    : { finding: 'unread', detail: `${it} was not found, from where it could be read before.` };
}

function landmarksFound(pass: Pass): Found | null {
  const { tallies } = pass;
  const {
    seen = [],
    gone = [],
    undetected = [],
  } = Object.groupBy(tallies, (tally) => fateOf(tally, pass) ?? 'unknown');
  const looked = seen.length + gone.length + undetected.length;
  // A large thing may have been taken for two.
  const labels = (some: Tally[]) => [...new Set(some.map(({ landmark }) => landmark.label))];
  const list = (some: Tally[]): string => labels(some).join(', ');
  if (looked < tallies.length / 2) return null;
  if (labels(gone).length >= EMPTIED.count && gone.length >= EMPTIED.share * looked)
    return { finding: 'emptied', detail: `Most of what stood there has gone: ${list(gone)}.` };
  if (seen.length > gone.length)
    return { finding: 'familiar', detail: `Still there: ${list(seen)}.` };
  return tallies.length === 0 && changeOfOutline(pass) !== null
    ? { finding: 'familiar', detail: 'The walls round it were as before.' }
    : null;
}

function geometryFound(pass: Pass): Found | null {
  const { survey, end } = pass;
  if (!survey?.outline || !end || !('offBy' in end)) return null;
  if (end.offBy > CROWDED_OUT) {
    const detail = `Something stands on it: the robot could get no nearer than ${metres(end.offBy)}.`;
    return { finding: 'reshaped', detail };
  }
  return (changeOfOutline(pass) ?? 0) >= RESHAPED
    ? { finding: 'reshaped', detail: 'The walls and large things round it are not as they were.' }
    : null;
}

const changeOfOutline = ({ survey, end }: Pass): number | null =>
  survey?.outline && end && 'outline' in end && end.outline
    ? outlineChange(survey.outline, end.outline)
    : null;

/** The nearest thing like it, other than those that stood beside it all along. */
function seenElsewhere(
  { landmark }: Tally,
  { tallies }: Pass,
  sightings: readonly Sighting[],
): string | null {
  const wasThere = (seen: Sighting): boolean =>
    tallies.some(
      (other) => isAlike(other.landmark, seen) && distance(other.landmark, seen) < CROWDED_OUT,
    );
  const [like] = sightings
    .filter((seen) => isAlike(seen, landmark) && distance(seen, landmark) < NEARBY)
    .filter((seen) => !wasThere(seen))
    .sort((a, b) => distance(a, landmark) - distance(b, landmark));
  if (!like) return null;
  const spot = `x ${like.x.toFixed(1)}, y ${like.y.toFixed(1)}`;
  return `One like it was seen ${metres(distance(like, landmark))} away, at ${spot}.`;
}
