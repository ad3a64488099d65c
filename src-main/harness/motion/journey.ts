import type { Door, Feedback } from '../../api/records.ts';
import { pathLength } from '../../geometry/path.ts';
import { advance, between, distance, headingTo } from '../../geometry/pose.ts';
import { STILL } from '../../robot/safety-gate.ts';
import type { TaskContext } from '../context.ts';
import { middleOf } from '../door-watch.ts';
import type { Destination } from '../progress.ts';
import { metres, rounded } from '../wording.ts';
import { driving, type Drive } from './drive.ts';
import { follow } from './follower.ts';
import { chooseWay } from './way.ts';

/** A robot that has not left a circle of this radius for this many seconds is stuck. */
const STUCK = { radius: 0.5, seconds: 30 };
/** The map is made ready this far towards a destination; the rest follows as the robot drives. */
const PLANNING_HORIZON = 150;

/** Goes to a destination, planning again whenever the sensors show that the plan will not do. */
export async function travel(context: TaskContext, destination: Destination): Promise<Feedback> {
  const { progress, memory, task, floorId, trace } = context;
  progress.journey = destination;
  memory.tasks.saveProgress(task.id, floorId, progress);
  trace.show({ candidates: [] });
  const feedback = await driving(context, (drive) => pursue(drive, destination));
  if (feedback.outcome === 'arrived') {
    progress.journey = null;
    if (destination.placeId) memory.places.markVisited(destination.placeId);
  }
  return feedback;
}

async function pursue(drive: Drive, destination: Destination): Promise<Feedback> {
  const { robot, memory, surroundings, trace, progress } = drive.context;
  const { terrain, doors } = surroundings;
  const report = (outcome: Feedback['outcome'], message: string): Feedback => ({
    outcome,
    message,
    distanceLeft: rounded(distance(robot.pose, destination)),
    travelled: rounded(drive.metres),
  });
  /** `obstacle` says whether somebody could clear the way. */
  const blocked = (cause: string, obstacle: boolean): Feedback => ({
    ...report(
      'blocked',
      `${cause}, ${metres(distance(robot.pose, destination))} from ${destination.label}.`,
    ),
    obstacle,
  });

  const { placeId } = destination;
  const isRetired = (): boolean =>
    placeId !== undefined && memory.places.get(placeId).status === 'retired';

  let anchor = { pose: robot.pose, time: robot.now };
  let hasLooked = false;
  for (;;) {
    if (isRetired()) return report('refused', `${destination.label} has been retired.`);
    if (distance(anchor.pose, robot.pose) > STUCK.radius)
      anchor = { pose: robot.pose, time: robot.now };
    if (robot.now - anchor.time > STUCK.seconds) return blocked('The robot is stuck', true);

    const reach = Math.min(1, PLANNING_HORIZON / distance(robot.pose, destination));
    terrain.makeRoomFor(between(robot.pose, destination, reach));
    const way = await chooseWay(drive.context, destination);
    if (way.leadsTo === 'short' && progress.barredDoors.length > 0)
      return blocked('There is no way round the closed door', false);
    if (way.leadsTo !== 'destination' && hasLooked && pathLength(way.path) < STUCK.radius) {
      return way.leadsTo === 'obstacle'
        ? blocked('An obstacle leaves no way through', true)
        : blocked('The map has no way that the robot fits through', !terrain.hasPublishedMap);
    }

    trace.show({ path: way.path });
    const doorsKnown = doors.revision;
    const ending = await follow(
      drive,
      way.path,
      () => doors.revision !== doorsKnown || isRetired(),
    );
    hasLooked = false;

    if (ending.reason === 'door') {
      if (await isStillClosed(drive, ending.door)) {
        return {
          ...report('door_closed', `A closed door is in the way to ${destination.label}.`),
          doorId: ending.door.id,
        };
      }
    } else if (ending.reason === 'stalled') {
      // Whatever holds the robot is where no sensor sees it.
      const bump = advance(
        robot.pose,
        robot.pose.yaw,
        robot.body.radius + terrain.known.resolution,
      );
      terrain.markObstacle({ ...bump, z: robot.elevation });
    } else if (ending.reason === 'arrived' && way.leadsTo === 'destination') {
      if (destination.yaw !== undefined) await drive.turnTo(destination.yaw);
      const left = distance(robot.pose, destination);
      const where = left < 0.3 ? 'at' : `as near as possible (${metres(left)}) to`;
      return report(
        'arrived',
        `Arrived ${where} ${destination.label} after ${metres(drive.metres)}.`,
      );
    } else if (ending.reason === 'arrived') {
      await drive.tick(STILL);
      await surroundings.look();
      hasLooked = true;
    }
  }
}

/** Faces a door and looks at it afresh. If it is closed, it becomes the door that `ask` means. */
export async function isStillClosed(drive: Drive, door: Door): Promise<boolean> {
  const { robot, surroundings, progress } = drive.context;
  await drive.turnTo(headingTo(robot.pose, middleOf(door)));
  await surroundings.look();
  if (surroundings.terrain.doorState(door) !== 'closed') return false;
  progress.doorId = door.id;
  return true;
}
