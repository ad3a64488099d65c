import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer } from '../../api/records.ts';
import { cellCentre } from '../../geometry/grid.ts';
import { distanceToPath, type Path } from '../../geometry/path.ts';
import { planPath } from '../../geometry/planner.ts';
import type { Point } from '../../geometry/pose.ts';
import { verdictOf } from '../../help/replies.ts';
import { Walk } from '../../perception/walk.ts';
import type { TaskContext } from '../context.ts';
import { questionViews } from '../question-views.ts';
import type { Drive } from '../motion/drive.ts';
import { follow } from '../motion/follower.ts';
import { noteHoldup } from '../motion/holdups.ts';
import { laneWidth, type Intent, type RoadUser, type Ruling } from './rules.ts';
import { isStanding } from './traffic.ts';

const GLANCE_MS = 50;
/** A wait that nothing is going to end by itself gets a card after this long. */
const PATIENCE_MS = 5000;
const YIELD_TRIES = 10;
/** How far a robot goes to get out of another's way, and how far clear of its lane. */
const REFUGE = { within: 40, clear: 0.12 };

/**
 * Does what a ruling says, until the journey is worth planning again. Resolves to the robot in the
 * way if an operator has said that it will stay there.
 */
export async function obey(
  drive: Drive,
  intent: Intent,
  ruling: Ruling,
  isOutdated: () => Promise<boolean>,
): Promise<RoadUser | null> {
  const { trace } = drive.context;
  try {
    if (ruling.must === 'wait') return await wait(drive.context, intent, ruling.other, isOutdated);
    await giveWay(drive, intent, ruling.other, isOutdated);
    return null;
  } finally {
    intent.givingWayTo = intent.waitingFor = trace.traffic = null;
  }
}

async function giveWay(
  drive: Drive,
  intent: Intent,
  other: RoadUser,
  isOutdated: () => Promise<boolean>,
): Promise<void> {
  const { context } = drive;
  const { robot, surroundings, traffic, trace, progress } = context;
  const { terrain, doors, radius } = surroundings;
  traffic.planRound((user) => user.id === other.id || isStanding(user));
  // Nobody is asked to open a door just so that a robot can wait behind it.
  doors.bar([...progress.barredDoors, ...doors.closed().map(({ id }) => id)]);
  const refuge = findRefuge(context, other);
  const path = refuge && (await planPath(terrain.costs, robot.pose, refuge, radius));
  doors.bar(progress.barredDoors);
  traffic.planRound();
  if (!path) {
    intent.cannotYieldTo.add(other.id);
    return;
  }

  intent.givingWayTo = other.id;
  trace.traffic = `Giving way to ${other.name}`;
  trace.show({ path });
  const hasGone = (): boolean => !traffic.others.find(({ id }) => id === other.id)?.intent;
  const ending = await follow(drive, path, {
    isOutdated: async () => (await isOutdated()) || hasGone(),
  });
  if (ending.reason === 'traffic') await sleep(GLANCE_MS, undefined, { signal: context.signal });
  const isStuck =
    ending.reason === 'stalled' || ending.reason === 'failed' || ending.reason === 'traffic';
  intent.failedYields = isStuck ? intent.failedYields + 1 : 0;
  if (intent.failedYields >= YIELD_TRIES) intent.cannotYieldTo.add(other.id);
}

/** The nearest spot that is clear of all that another robot has still to drive. */
function findRefuge({ robot, surroundings, traffic }: TaskContext, other: RoadUser): Point | null {
  const { terrain, radius } = surroundings;
  const lane = laneWidth(traffic.me, other) + REFUGE.clear;
  const theirs: Path = other.intent?.route ?? [other.pose];
  for (const cell of new Walk(terrain.costs, robot.pose, radius).cells(REFUGE.within)) {
    const spot = cellCentre(terrain.costs.lattice, cell);
    if (terrain.costs.clearanceOf(cell) >= radius + 0.02 && distanceToPath(spot, theirs) >= lane)
      return spot;
  }
  return null;
}

async function wait(
  context: TaskContext,
  intent: Intent,
  other: RoadUser,
  isOutdated: () => Promise<boolean>,
): Promise<RoadUser | null> {
  const { traffic, trace, help, task, signal } = context;
  intent.waitingFor = other.id;
  trace.traffic = `Waiting for ${other.name}`;
  const withdrawing = new AbortController();
  let hopefulAt = performance.now();
  let card: Promise<Answer | null> | null = null;

  try {
    for (;;) {
      const glance = sleep(GLANCE_MS, null);
      const answer = await (card ? Promise.race([card, glance]) : glance);
      signal.throwIfAborted();
      if (answer) return verdictOf(answer, 'assist') === false ? other : null;
      traffic.update();
      const ruling = traffic.check(intent.route);
      const isSame =
        ruling?.must === 'wait' &&
        ruling.other.id === other.id &&
        isStanding(ruling.other) === isStanding(other);
      if (!isSame || (await isOutdated())) return null;

      const jam = jamBehind(traffic.me, traffic.others);
      if (!jam) hopefulAt = performance.now();
      else if (!card && performance.now() - hopefulAt > PATIENCE_MS) {
        const request = await cardFor(context, jam);
        noteHoldup(context, 'robot', request.question);
        card = help.ask(request, AbortSignal.any([signal, withdrawing.signal]));
        // The next glance takes up a failure, unless the wait has ended first.
        card.catch(() => undefined);
      }
    }
  } finally {
    withdrawing.abort();
    if (card && !signal.aborted) help.withdraw(task.id);
  }
}

/**
 * The robots that keep one waiting for good: an idle one, or a ring of them that wait for each other.
 * Of a ring, only the first by id is told, so that it makes one card.
 */
function jamBehind(me: RoadUser, others: readonly RoadUser[]): RoadUser[] | null {
  const chain: RoadUser[] = [];
  for (let id = me.intent?.waitingFor; id !== me.id; id = chain.at(-1)?.intent?.waitingFor) {
    const next = others.find((other) => other.id === id);
    if (!next || chain.includes(next)) return null;
    if (chain.push(next) === 1 && !next.isBusy) return chain;
  }
  return chain.every(({ id }) => me.id < id) ? chain : null;
}

async function cardFor({ task, robot, memory, floorId }: TaskContext, jam: RoadUser[]) {
  const views = await questionViews(robot);
  const { decisions, stages } = memory.tasks.get(task.id);
  const names = new Intl.ListFormat('en-GB').format(jam.map(({ name }) => name));
  const waiting = jam.filter(({ isBusy }) => isBusy);
  return {
    kind: 'assist' as const,
    question:
      waiting.length > 0
        ? `Deadlock: ${names} and I are in each other's way, with no room to step aside. Could you move one of us?`
        : `${names} is parked in my way, and I see no way round. Could you move it?`,
    taskId: task.id,
    decision: decisions,
    stage: stages.findIndex(({ status }) => status === 'pending'),
    floorId,
    pose: robot.pose,
    views,
    candidates: [],
    doorId: null,
    alsoWaiting: waiting.map(({ id }) => id),
  };
}
