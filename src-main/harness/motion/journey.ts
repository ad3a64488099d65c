import type { HoldupCause } from '../../api/insight-methods.ts';
import type { Feedback } from '../../api/records.ts';
import { pathLength, pathUpTo } from '../../geometry/path.ts';
import { advance, between, distance, headingTo, type Point } from '../../geometry/pose.ts';
import type { Door } from '../../memory/doors.ts';
import { middleOf } from '../../perception/thresholds.ts';
import { STILL } from '../../robot/safety-gate.ts';
import type { TaskContext } from '../context.ts';
import type { Destination } from '../progress.ts';
import { obey } from '../traffic/give-way.ts';
import type { Intent } from '../traffic/rules.ts';
import { metres, rounded } from '../wording.ts';
import { driving, type Drive } from './drive.ts';
import { follow, type Ending } from './follower.ts';
import { noteTrouble } from './experience.ts';
import { noteHoldup } from './holdups.ts';
import { zoneAt, zoneInTheWay, zoneRefusal } from './keep-out.ts';
import { watchFor } from './watch-for.ts';
import { chooseWay, type Way } from './way.ts';

/** A robot that has not left a circle of this radius in this many seconds of driving is stuck. */
const STUCK = { radius: 0.5, seconds: 30 };
/** The map is made ready this far towards a destination; the rest follows as the robot drives. */
const PLANNING_HORIZON = 150;
/** An obstacle that adds this many metres to a journey has closed a way, and is not just furniture. */
const NOTABLE_DETOUR = 3;
/** The robot's own stack may fail this often, without getting a metre nearer, before it is believed. */
const STACK_FAILURES = 2;
const CLEARABLE: HoldupCause[] = ['obstacle', 'stalled', 'stack'];

/**
 * Goes to a destination, planning again whenever the sensors show that the plan will not do.
 * `whereNow` is for one that moves as more is seen, and is asked at every tick.
 */
export async function travel(
  context: TaskContext,
  destination: Destination,
  whereNow: () => Point | Promise<Point> = () => destination,
): Promise<Feedback> {
  const { robot, progress, memory, task, floorId } = context;
  progress.journey = destination;
  memory.tasks.saveProgress(task.id, floorId, progress);

  const feedback = await driving(context, async (drive): Promise<Feedback> => ({
    ...(await context.traffic.during((intent) => pursue(drive, destination, intent, whereNow))),
    distanceLeft: rounded(distance(robot.pose, destination)),
    travelled: rounded(drive.metres),
  }));
  if (feedback.outcome === 'arrived') progress.journey = null;
  return feedback;
}

async function pursue(
  drive: Drive,
  destination: Destination,
  intent: Intent,
  whereNow: () => Point | Promise<Point>,
): Promise<Feedback> {
  const { context } = drive;
  const { robot, surroundings, trace } = context;
  const { terrain, doors } = surroundings;
  let anchor = { pose: robot.pose, time: drive.seconds };
  let hasLooked = false;
  let obstruction: Extract<Ending, { reason: 'obstructed' }> | null = null;
  const failures = { count: 0, metresLeft: Infinity };
  const isSighted = watchFor(context, destination);

  for (;;) {
    Object.assign(destination, await whereNow());
    const halt = reasonToHalt(context, destination) ?? isSighted();
    if (halt) return halt;
    // A plan is flat, and would try the same stairs again as soon as they were out of mind.
    if (drive.hasTurnedBack)
      return blocked(context, destination, 'noWay', 'The stairs do not lead there');
    if (distance(anchor.pose, robot.pose) > STUCK.radius) {
      anchor = { pose: robot.pose, time: drive.seconds };
    } else if (drive.seconds - anchor.time > STUCK.seconds) {
      return blocked(context, destination, 'stalled', 'The robot is stuck');
    }

    const share = Math.min(1, PLANNING_HORIZON / distance(robot.pose, destination));
    await terrain.makeRoomFor(between(robot.pose, destination, share));
    const way = await chooseWay(context, destination);
    const zone = await zoneInTheWay(context, destination, way);
    if (zone) return zoneRefusal(zone, `closes the only way to ${destination.label}`);
    const isDetour = obstruction && pathLength(way.path) > obstruction.metresLeft + NOTABLE_DETOUR;
    const blockedAt = way.blockedAt ?? (isDetour ? obstruction?.shut : undefined);
    if (blockedAt) await noteBlockage(context, blockedAt);
    const deadEnd = deadEndOf(way, hasLooked, context, destination);
    if (deadEnd) return deadEnd;

    trace.show({ path: way.path });
    const doorsKnown = doors.revision;
    const isOutdated = async (): Promise<boolean> =>
      doors.revision !== doorsKnown ||
      distance(await whereNow(), destination) > 0 ||
      drive.hasTurnedBack ||
      isSighted() !== null ||
      reasonToHalt(context, destination) !== null;
    const ending = await follow(drive, way.path, { isOutdated });
    hasLooked = false;
    obstruction = ending.reason === 'obstructed' ? ending : null;

    if (ending.reason === 'door' && (await isStillClosed(drive, ending.door))) {
      const message = `A closed door is in the way to ${destination.label}.`;
      return { outcome: 'door_closed', message, doorId: ending.door.id };
    } else if (ending.reason === 'traffic') {
      const blocker = await obey(drive, intent, ending.ruling, isOutdated);
      if (blocker) return blocked(context, destination, 'robot', `${blocker.name} is in the way`);
    } else if (ending.reason === 'failed') {
      const metresLeft = pathLength(way.path);
      if (metresLeft < failures.metresLeft - 1) Object.assign(failures, { count: 0, metresLeft });
      if (++failures.count >= STACK_FAILURES) {
        noteTrouble(context, pathUpTo(way.path, 1).at(-1)!, ending.why);
        return { ...blocked(context, destination, 'stack', ending.why), robotReason: ending.why };
      }
      await surroundings.look();
    } else if (ending.reason === 'stalled') {
      // Whatever holds the robot is where no sensor sees it.
      const reach = robot.body.radius + terrain.known.resolution;
      terrain.markObstacle({ ...advance(robot.pose, robot.pose.yaw, reach), z: robot.elevation });
      noteHoldup(context, 'stalled', 'Something that no sensor saw held the robot.');
    } else if (ending.reason === 'arrived') {
      if (way.leadsTo === 'destination') return arrive(drive, destination);
      await drive.tick(STILL);
      await surroundings.look();
      hasLooked = true;
    }
  }
}

/** Without a published map, what closes a way goes on the map itself. */
async function noteBlockage(context: TaskContext, spot: Point): Promise<void> {
  if (!context.surroundings.terrain.hasPublishedMap) return;
  await context.surroundings.doors.noteBlockage(spot);
  noteTrouble(context, spot, 'The way was blocked.');
  noteHoldup(context, 'obstacle', 'The way was blocked.', spot);
}

async function arrive(drive: Drive, destination: Destination): Promise<Feedback> {
  if (destination.yaw !== undefined) await drive.turnTo(destination.yaw);
  const left = distance(drive.context.robot.pose, destination);
  const where = left < 0.3 ? 'at' : `as near as possible (${metres(left)}) to`;
  const message = `Arrived ${where} ${destination.label} after ${metres(drive.metres)}.`;
  return { outcome: 'arrived', message };
}

/** What has happened meanwhile that the journey must not outlast. */
function reasonToHalt(context: TaskContext, destination: Destination): Feedback | null {
  const { placeId, label, nearestWillDo } = destination;
  const floorId = context.otherFloor();
  if (floorId) {
    const { name } = context.memory.floors.get(floorId);
    return { outcome: 'interrupted', message: `The stairs have led to the floor "${name}".` };
  }
  const over = zoneAt(context, context.robot.pose);
  if (over) return zoneRefusal(over, 'has the robot inside it. An operator must drive it out');
  const around = nearestWillDo ? undefined : zoneAt(context, destination);
  if (around) return zoneRefusal(around, `has ${label} inside it`);
  if (placeId && context.memory.places.resolve(placeId).status !== 'active') {
    return { outcome: 'refused', message: `${label} has been retired.` };
  }
  if (!context.hasUnreadMessage()) return null;
  return { outcome: 'interrupted', message: 'Halted to read a message from the operator.' };
}

/** A way that falls short is followed to its end and looked at, before it is given up. */
function deadEndOf(
  way: Way,
  hasLooked: boolean,
  context: TaskContext,
  destination: Destination,
): Feedback | null {
  if (way.leadsTo === 'barred door') {
    return blocked(context, destination, 'door', 'There is no way round the closed door');
  }
  if (way.leadsTo === 'destination' || !hasLooked || pathLength(way.path) >= STUCK.radius)
    return null;
  const isObstacle = way.leadsTo === 'obstacle' || !context.surroundings.terrain.hasPublishedMap;
  return isObstacle
    ? blocked(context, destination, 'obstacle', 'An obstacle leaves no way through')
    : blocked(context, destination, 'noWay', 'The map has no way wide enough');
}

/** Ends a journey short, and notes where. `obstacle` says whether somebody might clear the way. */
function blocked(
  context: TaskContext,
  destination: Destination,
  cause: HoldupCause,
  why: string,
): Feedback {
  const left = metres(distance(context.robot.pose, destination));
  const message = `${why}, ${left} from ${destination.label}.`;
  noteHoldup(context, cause, message);
  return { outcome: 'blocked', message, obstacle: CLEARABLE.includes(cause) };
}

/** Faces a door and looks at it afresh. If it is closed, it becomes the door that `ask` means. */
export async function isStillClosed(drive: Drive, door: Door): Promise<boolean> {
  const { robot, surroundings, progress } = drive.context;
  await drive.turnTo(headingTo(robot.pose, middleOf(door)));
  await surroundings.look();
  if (surroundings.doors.stateOf(door) !== 'closed') return false;
  progress.doorId = door.id;
  noteHoldup(drive.context, 'door', 'A closed door was in the way.', middleOf(door));
  return true;
}
