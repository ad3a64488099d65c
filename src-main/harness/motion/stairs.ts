import type { Feedback } from '../../api/records.ts';
import { advance, distance, headingTo, radians, type Point } from '../../geometry/pose.ts';
import type { Vector } from '../../geometry/transform.ts';
import type { TaskContext } from '../context.ts';
import { travel } from './journey.ts';

/** Less than the gap between two flights that lie side by side. */
const LOOKAHEAD = 0.7;

/** A flight's direction is that of the last few strides on it, and its end is where they are level. */
const FLIGHT = { stride: 0.3, strides: 4, rise: 0.3, level: 0.08, aheadBy: 1.3 };
const SWERVES = [0, 15, -15, 30, -30, 45, -45, 60, -60].map(radians);

/** Drives onto a flight that it can see, and on along it. Going down, the cameras see no step. */
export async function takeFlight(context: TaskContext, spot: Point): Promise<Feedback> {
  const { robot, surroundings } = context;
  const here = (): Vector => ({ x: robot.pose.x, y: robot.pose.y, z: robot.elevation });
  const track = [here()];
  const hasClimbed = (): boolean => Math.abs(robot.elevation - track[0]!.z) > FLIGHT.rise;
  const hasRoom = (point: Point): boolean => {
    const { costs } = surroundings.terrain;
    return costs.clearanceAt(point) >= surroundings.radius && !costs.crossesSolid(here(), point);
  };
  let target = spot;
  const aim = (): Point => {
    const [last, now] = [track.at(-1)!, here()];
    if (distance(last, now) < FLIGHT.stride) return target;
    track.push(now);
    if (!hasClimbed()) return target;
    const onFlight = track.filter(({ z }) => Math.abs(z - track[0]!.z) > FLIGHT.level);
    const heading = headingTo(onFlight.slice(-FLIGHT.strides, -1)[0] ?? last, now);
    const ahead = (swerve: number): Point => advance(now, heading + swerve, FLIGHT.aheadBy);
    // A flight that was entered at a slant runs along its wall, and not into it.
    if (Math.abs(now.z - last.z) > FLIGHT.level)
      target = SWERVES.map(ahead).find(hasRoom) ?? ahead(0);
    // Level ground that goes on is the next storey, and reaching that ends the journey.
    else if (surroundings.isOnStairs && hasRoom(ahead(0))) target = ahead(0);
    return target;
  };
  const label = 'the end of the stairs';
  const feedback = await travel(context, { ...spot, label, nearestWillDo: true }, aim);
  if (feedback.outcome !== 'arrived' || hasClimbed()) return feedback;
  return { ...feedback, outcome: 'blocked', message: 'The robot found no way onto the stairs.' };
}

/** Drives to stairs and over them as a robot once did. It is interrupted on the floor that they lead to. */
export async function takeStairs(
  context: TaskContext,
  way: readonly Point[],
  label: string,
): Promise<Feedback> {
  let next = 0;
  const aim = (): Point => {
    while (next < way.length - 1 && distance(way[next]!, context.robot.pose) < LOOKAHEAD) next++;
    return { x: way[next]!.x, y: way[next]!.y };
  };
  const feedback = await travel(context, { ...aim(), label, nearestWillDo: false }, aim);
  if (feedback.outcome !== 'arrived') return feedback;
  return { ...feedback, outcome: 'blocked', message: `The robot could not get over ${label}.` };
}
