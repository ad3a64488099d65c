import type { Feedback } from '../../api/records.ts';
import { distance, type Point } from '../../geometry/pose.ts';
import { showsSurfaceAt } from '../../perception/locate.ts';
import { labelOf } from '../../perception/sightings.ts';
import { standingPose } from '../../perception/standing.ts';
import type { TaskContext } from '../context.ts';
import type { Approach } from '../progress.ts';
import { metres, rounded } from '../wording.ts';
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
  label: string,
): Promise<Feedback> {
  const { robot, surroundings, progress } = context;
  const sighting = progress.sightings.find(({ id }) => id === marked.sightingId);
  const target = sighting ?? marked;
  let travelled = 0;
  let verified = false;

  for (let leg = 0; leg < LEGS; leg++) {
    surroundings.terrain.makeRoomFor(target);
    const spot = standingPose(surroundings.terrain.costs, target, surroundings.radius);
    const isWellPlaced =
      distance(robot.pose, spot) < WORTH_MOVING ||
      (verified && distance(robot.pose, target) < target.viewingDistance + WORTH_MOVING / 2);
    if (leg > 0 && isWellPlaced) break;

    const feedback = await travel(context, {
      ...spot,
      label,
      nearestWillDo: false,
      approach: marked,
    });
    if (feedback.outcome !== 'arrived') return feedback;
    travelled += feedback.travelled ?? 0;
    const views = await surroundings.look();
    verified = sighting
      ? surroundings.inView.includes(sighting)
      : views.some((view) => showsSurfaceAt(view, target, robot.elevation));
  }

  const away = distance(robot.pose, target);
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
    message: `Standing ${metres(away)} from ${label}, facing it, after ${metres(travelled)}. ${verdictOn(context, target, verified, sighting !== undefined)}`,
    distanceLeft: 0,
    travelled: rounded(travelled),
    verified,
    objectDistance: rounded(away),
  };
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
