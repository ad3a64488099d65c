import { messageOf, Refusal } from '../api/errors.ts';
import { hasEnded, type Limits, type Task, type TaskStatus } from '../api/records.ts';
import type { HelpQueue } from '../help/queue.ts';
import { log } from '../log/log.ts';
import type { Localisation } from '../memory/alignments.ts';
import type { Memory } from '../memory/memory.ts';
import type { NewStage } from '../memory/task-log.ts';
import { RobotFault, type Robot } from '../robot/robot.ts';
import { admit, checkIsWilling, tooFlatFor } from './admission.ts';
import { LimitReached } from './context.ts';
import type { Fleet } from './fleet/fleet.ts';
import type { Member } from './fleet/member.ts';
import { NavigatorFault, type Navigator, type Navigators } from './navigator.ts';
import { runTask } from './run-task.ts';

const defaultLimits = (stages: number): Limits => ({
  decisions: Math.min(10_000, 500 * stages),
  questions: 10 * stages,
  seconds: Math.min(86_400, 1800 * stages),
});
const MAX_MESSAGES = 100;
const MAX_QUEUED = 100;
/** A task waits this long for its robot to connect. Later than that, a start would be a surprise. */
const CONNECT_GRACE_MS = 20_000;
const STORE_AGAIN_MS = 2000;

export interface Order {
  robotId: string;
  stages: NewStage[];
  placeId?: string;
  limits?: Partial<Limits>;
  isForAgent?: boolean;
}

/** `checker` only goes to a place and looks. */
type Crew = Navigators & { checker: Navigator };

interface Run {
  taskId: string;
  localisation: Localisation;
  controller: AbortController;
  finished: Promise<void>;
}

const isUnderWay = ({ status }: Task): boolean =>
  status === 'queued' || status === 'running' || status === 'waiting';

const reportUnrecorded = (error: unknown): void =>
  error instanceof Refusal
    ? log.warning(`A task could not be recorded. ${error.message}`)
    : log.fault(error);

/** Each robot's queue of tasks, one running at a time. Only a person ever sets a task going. */
export class Tasks {
  readonly #memory: Memory;
  readonly #fleet: Fleet;
  readonly #help: HelpQueue;
  readonly #navigators: Crew;
  readonly #runs = new Map<string, Run>();
  readonly #graceTimers = new Map<string, NodeJS.Timeout>();
  #storeAgain: NodeJS.Timeout | undefined;

  constructor(memory: Memory, fleet: Fleet, help: HelpQueue, navigators: Crew) {
    this.#memory = memory;
    this.#fleet = fleet;
    this.#help = help;
    this.#navigators = navigators;
    this.#interruptAll();
  }

  create(order: Order): Task {
    const navigators = this.#navigators;
    const id = this.#add(order, order.isForAgent ? navigators.agent : navigators.usual());
    this.advance(order.robotId);
    return this.#memory.tasks.get(id);
  }

  /** Sends a robot to see whether a place is still right. */
  check(robotId: string, placeId: string): Task {
    const { places, review, tasks } = this.#memory;
    const stages = [{ goal: `Check "${places.resolve(placeId).name}"`, photo: null }];
    const id = this.#memory.together(() => {
      const taskId = this.#add({ robotId, stages, placeId }, this.#navigators.checker);
      review.addCheck(taskId);
      return taskId;
    });
    this.advance(robotId);
    return tasks.get(id);
  }

  #add({ robotId, stages, placeId: chosen, limits }: Order, navigator: Navigator): string {
    const member = this.#fleet.get(robotId);
    const placeId = admit(this.#memory, member, stages, chosen);
    if (this.#unfinished(robotId).filter(isUnderWay).length >= MAX_QUEUED) {
      throw new Refusal('too_large', `${member.name} has ${MAX_QUEUED} tasks queued already.`);
    }
    return this.#memory.tasks.add({
      robotId,
      stages,
      placeId,
      navigator,
      limits: { ...defaultLimits(stages.length), ...limits },
    }).id;
  }

  resume(id: string): Task {
    const { robotId, status } = this.#memory.tasks.get(id);
    if (status !== 'paused' && status !== 'interrupted') {
      throw new Refusal('conflict', `The task is ${status}, so there is nothing to resume.`);
    }
    checkIsWilling(this.#fleet.get(robotId));
    this.#storePauses();
    this.#memory.tasks.setStatus(id, 'queued');
    this.advance(robotId);
    return this.#memory.tasks.get(id);
  }

  cancel(id: string): Task {
    const task = this.#memory.tasks.get(id);
    if (this.#memory.tasks.unstoredPauses.has(id)) this.#storePauses();
    if (!hasEnded(task.status)) this.#suspend(task, 'cancelled', 'The operator cancelled it.');
    return this.#memory.tasks.get(id);
  }

  /** Fails a task that nobody has helped. With nobody there, its robot does not set off on the next. */
  abandon(id: string, reason: string): void {
    const task = this.#memory.tasks.get(id);
    this.#store(task.robotId, () => {
      this.#suspend(task, 'failed', reason);
      this.pauseAll(task.robotId, 'The task before it gave up, because nobody answered.');
    });
  }

  pause(id: string, reason: string): Task {
    const task = this.#memory.tasks.get(id);
    if (hasEnded(task.status)) throw new Refusal('conflict', 'The task has ended.');
    // The robot's other tasks too: a pause that set the next task going would not halt the robot.
    if (this.#runs.get(task.robotId)?.taskId === id) this.pauseAll(task.robotId, reason);
    else if (isUnderWay(task)) this.#suspend(task, 'paused', reason);
    return this.#memory.tasks.get(id);
  }

  message(id: string, text: string): Task {
    const { status, navigatorKind, messages, decisions } = this.#memory.tasks.get(id);
    if (hasEnded(status)) throw new Refusal('conflict', 'The task has ended.');
    if (navigatorKind === 'built-in') {
      throw new Refusal(
        'conflict',
        'The built-in policy reads no messages. Cancel the task and give a new one.',
      );
    }
    if (messages.length >= MAX_MESSAGES)
      throw new Refusal('too_large', `A task takes ${MAX_MESSAGES} messages at most.`);
    this.#memory.tasks.addMessage(id, text, decisions);
    return this.#memory.tasks.get(id);
  }

  cancelAll(robotId: string): void {
    for (const { id } of this.#unfinished(robotId)) this.cancel(id);
  }

  pauseAll(robotId: string, reason: string): void {
    // Before anything is written, so that a failing disk cannot keep the task running.
    this.#runs.get(robotId)?.controller.abort();
    for (const task of this.#unfinished(robotId).filter(isUnderWay)) {
      this.#suspend(task, 'paused', reason);
    }
  }

  /** Starts a robot's next task if it can, and pauses its tasks if it has been lost. */
  advance(robotId: string): void {
    this.#unattended(() => this.#advance(robotId));
  }

  async close(): Promise<void> {
    this.#graceTimers.forEach(clearTimeout);
    const runs = [...this.#runs.values()];
    for (const { controller } of runs) controller.abort();
    try {
      this.#interruptAll();
    } finally {
      await Promise.all(runs.map(({ finished }) => finished));
      clearTimeout(this.#storeAgain);
    }
  }

  #advance(robotId: string): void {
    const member = this.#fleet.find(robotId);
    if (!member) return;
    const run = this.#runs.get(robotId);
    if (run) {
      const problem =
        member.problem ??
        (member.localisation === run.localisation || member.climbs
          ? null
          : 'The robot is on another floor or map now.');
      if (problem) this.pauseAll(robotId, problem);
      return;
    }
    const next = this.#unfinished(robotId).find(({ status }) => status === 'queued');
    if (next && !member.robot) {
      this.#awaitConnection(member);
      return;
    }
    clearTimeout(this.#graceTimers.get(robotId));
    this.#graceTimers.delete(robotId);
    if (!next) return;
    const { robot, localisation, problem } = member;
    const flat =
      next.decisions === 0 &&
      tooFlatFor(this.#memory, member, this.#memory.tasks.state(next.id).placeId);
    if (problem || !robot || !localisation) {
      this.pauseAll(robotId, problem ?? '');
    } else if (flat) {
      this.#suspend(next, 'paused', flat);
      this.advance(robotId);
    } else {
      this.#start(next, member, robot, localisation);
    }
  }

  #start(task: Task, member: Member, robot: Robot, localisation: Localisation): void {
    const controller = new AbortController();
    const memory = this.#memory;
    const navigators = this.#navigators;
    const own = memory.review.isCheck(task.id) ? navigators.checker : null;
    const chosen = () =>
      own ?? (task.navigatorKind === 'agent' ? navigators.agent : navigators.usual());
    this.#store(member.id, () => memory.tasks.setStatus(task.id, 'running'));
    const road = () => this.#fleet.roadOf(member, ({ id }) => this.#runs.has(id));
    const setting = {
      road,
      memory,
      help: this.#help,
      robot,
      map: () => (member.climbs ? member.localisation : null) ?? localisation,
      trace: member.trace,
    };
    const finished = runTask(task, chosen, { ...setting, signal: controller.signal })
      .then(
        ({ status, reason }) => this.#suspend(task, status, reason),
        (error: unknown) => {
          if (!controller.signal.aborted) this.#handleFailure(task, error);
        },
      )
      .catch(reportUnrecorded)
      .then(() => {
        this.#runs.delete(member.id);
        member.trace.show({ path: [], candidates: [] });
        this.advance(member.id);
      })
      .catch(reportUnrecorded);
    this.#runs.set(member.id, { taskId: task.id, localisation, controller, finished });
  }

  #handleFailure(task: Task, error: unknown): void {
    if (error instanceof LimitReached) {
      this.#suspend(task, 'failed', error.message);
      return;
    }
    if (![RobotFault, NavigatorFault, Refusal].some((known) => error instanceof known))
      log.fault(error, { taskId: task.id });
    this.pauseAll(task.robotId, messageOf(error));
  }

  /** Takes a task off its robot, for now or for good, and settles its question and decision. */
  #suspend({ id, robotId }: Task, status: TaskStatus, reason: string): void {
    const { tasks, decisions, dialogue } = this.#memory;
    const run = this.#runs.get(robotId);
    if (run?.taskId === id) run.controller.abort();
    this.#store(robotId, () => {
      tasks.setStatus(id, status, reason);
      const asksAgain = !hasEnded(status) && dialogue.ofDecision(id, tasks.get(id).decisions);
      dialogue.markUnanswered(id, asksAgain ? 'interrupted' : 'withdrawn');
      if (!asksAgain) decisions.conclude(id, { outcome: 'interrupted', message: reason });
    });
  }

  /**
   * Writes a change of status. If the disk will not take it, the robot halts and its tasks show as
   * paused all the same, so that none seems to run, or sets off by itself once there is room.
   */
  #store(robotId: string, change: () => void): void {
    try {
      this.#memory.together(change);
    } catch (error) {
      this.#runs.get(robotId)?.controller.abort();
      for (const { id } of this.#unfinished(robotId).filter(isUnderWay))
        this.#memory.tasks.pauseUnstored(id, messageOf(error));
      clearTimeout(this.#storeAgain);
      const storeAgain = () => this.#unattended(() => this.#storePauses());
      this.#storeAgain = setTimeout(storeAgain, STORE_AGAIN_MS).unref();
      throw error;
    }
  }

  #storePauses(): void {
    const { tasks } = this.#memory;
    for (const [id, reason] of tasks.unstoredPauses) {
      this.#suspend(tasks.get(id), 'paused', reason);
      tasks.unstoredPauses.delete(id);
    }
  }

  /** For work that a timer or a socket sets off, where an exception would end the console. */
  #unattended(work: () => void): void {
    try {
      work();
    } catch (error) {
      reportUnrecorded(error);
    }
  }

  #interruptAll(): void {
    for (const task of this.#memory.tasks.unfinished().filter(isUnderWay)) {
      this.#suspend(task, 'interrupted', 'The console was closed while it was under way.');
    }
  }

  #awaitConnection({ id }: Member): void {
    if (this.#graceTimers.has(id)) return;
    const giveUp = (): void => {
      this.#graceTimers.delete(id);
      const problem = this.#fleet.find(id)?.problem ?? 'The robot is not connected.';
      this.#unattended(() => this.pauseAll(id, problem));
    };
    this.#graceTimers.set(id, setTimeout(giveUp, CONNECT_GRACE_MS));
  }

  #unfinished(robotId: string): Task[] {
    return this.#memory.tasks.unfinished(robotId);
  }
}
