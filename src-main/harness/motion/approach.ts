import type { Feedback } from '../../api/records.ts';
import { distance, type Point, type Pose } from '../../geometry/pose.ts';
import type { Vector } from '../../geometry/transform.ts';
import { showsSurfaceAt } from '../../perception/locate.ts';
import { labelOf, sightingOf, type Sighting } from '../../perception/sightings.ts';
import { standingPose } from '../../perception/standing.ts';
import type { TaskContext } from '../context.ts';
import type { Approach, Destination } from '../progress.ts';
import { metres, rounded } from '../wording.ts';
import { detects, isAt, spotBeside } from './beside.ts';
import { travel } from './journey.ts';

const LEGS = 3;
/** Further off than this, as across a desk, the robot is not at the thing. */
const AT_IT = 1.8;
/** A standing spot this much better than the present one is worth another leg. */
const WORTH_MOVING = 0.2;

/**
 * Stands before something and looks at it again. From far off, neither it nor the floor around it is
 * well placed, so the spot is chosen again on arrival.
 */
export async function approach(
  context: TaskContext,
  marked: Approach,
  { label, lookFor }: Pick<Destination, 'label' | 'lookFor'>,
): Promise<Feedback> {
  const { robot, memory, floorId, progress, profile } = context;
  const remembered = memory.things.find(floorId, marked.sightingId ?? '');
  const sighted = (): Sighting | undefined =>
    remembered
      ? sightingOf(remembered, progress.sightings)
      : progress.sightings.find(({ id }) => id === marked.sightingId);
  const isDetected = marked.sightingId !== undefined;
  const latest = (): Approach => sighted() ?? marked;
  let travelled = 0;
  let verified = false;

  for (let leg = 0; leg < LEGS; leg++) {
    // A sign must be faced squarely to be read, and so had better anything that is hard to make out.
    const wouldAnySideDo = (sighted() ?? remembered)?.text == null && (leg === 0 || verified);
    const whereNow = await standingSpot(
      context,
      profile === 'paper' ? () => marked : latest,
      wouldAnySideDo,
    );
    const spot = await whereNow();
    if (
      leg > 0 &&
      (distance(robot.pose, spot) < WORTH_MOVING || (verified && isAt(context, latest())))
    )
      break;

    const destination = { ...spot, label, lookFor, nearestWillDo: false, approach: marked };
    const feedback = await travel(context, destination, profile === 'paper' ? undefined : whereNow);
    if (feedback.outcome !== 'arrived' || profile === 'paper') return feedback;
    travelled += feedback.travelled ?? 0;
    verified = await (isDetected ? detects(context, sighted) : showsSurface(context, marked));
  }

  if (remembered && !sighted()) {
    memory.things.forget(remembered.id);
    const message = `${remembered.id} ${labelOf(remembered)} is no longer where it was seen.`;
    return { outcome: 'arrived', message, travelled: rounded(travelled), verified, hasGone: true };
  }
  const target = latest();
  const away = Math.min(...[target, ...target.surface].map((it) => distance(robot.pose, it)));
  if (away > AT_IT) {
    const message = `The robot can get no nearer than ${metres(away)} to ${label}.`;
    return {
      outcome: 'blocked',
      message,
      distanceLeft: rounded(away),
      travelled: rounded(travelled),
      verified: false,
    };
  }
  return {
    outcome: 'arrived',
    message: `Standing ${metres(away)} from ${label}, facing it, after ${metres(travelled)}. ${verdictOn(context, target, verified, isDetected)}`,
    distanceLeft: 0,
    travelled: rounded(travelled),
    verified,
    objectDistance: rounded(away),
    isWithinReach: isAt(context, target) && sighted()?.standsOut !== false,
    detection: sighted()?.id,
  };
}

/** Returns where to stand and face, which is chosen again as the robot drives and sees more. */
async function standingSpot(
  context: TaskContext,
  latest: () => Approach,
  wouldAnySideDo: boolean,
): Promise<() => Promise<Pose>> {
  const { terrain, radius } = context.surroundings;
  const beside = spotBeside(context, () => (wouldAnySideDo ? [latest()] : []));
  let squarely: Pose | undefined;
  await terrain.makeRoomFor(latest());
  return async () =>
    (await beside()) ?? (squarely ??= standingPose(terrain.costs, latest(), radius));
}

async function showsSurface({ robot, surroundings }: TaskContext, spot: Vector): Promise<boolean> {
  return (await surroundings.look()).some((view) => showsSurfaceAt(view, spot, robot.elevation));
}

function verdictOn(
  { surroundings }: TaskContext,
  target: Point,
  verified: boolean,
  wasDetected: boolean,
): string {
  if (wasDetected)
    return verified
      ? 'Verified: it is detected from here.'
      : 'Not verified: it is not detected from here.';
  if (!verified) return 'Not verified: nothing can be seen where you marked.';
  const there = surroundings.inView.find((sighting) => distance(sighting, target) < 0.6);
  const detected = there ? `, detected as ${there.id} ${labelOf(there)}` : '';
  return `Depth verifies that something is where you marked${detected}. Check in the views that it is the right thing.`;
}
