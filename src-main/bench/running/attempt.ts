import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../api/errors.ts';
import type { Decision, HelpRequest, Task } from '../../api/records.ts';
import type { Core } from '../../core/core.ts';
import { totalOf } from '../../navigators/model/meter.ts';
import { startAgent, type AgentFiles, type OutsideAgent } from '../agent/outside-agent.ts';
import type { PlannedGoal } from '../episodes/episode.ts';
import { SIGNATURE } from '../guides/guide.ts';
import type { RefereeLink } from '../referee-link.ts';
import type { Settings } from '../settings.ts';
import type { Attempt, Spot, Stride } from '../trial.ts';
import type { Crew } from './crew.ts';

const POLL_MS = 30;
const OUT_OF_STEPS = { stopped: false, summary: "The benchmark's steps were spent.", error: null };

export interface Stage {
  core: Core;
  robotId: string;
  referee: RefereeLink;
  /** Where there is one, so is a limit on steps. */
  stride?: Stride;
  crew: Crew;
  settings: Settings;
  agentFiles: AgentFiles;
}

export interface Rules {
  questions: number;
  /** Whether the first "am I there?" counts as stopping, and ends the attempt. */
  stopsAtCheck: boolean;
}

export interface Outcome {
  attempt: Attempt;
  /** The same attempt, had it ended at its first "am I there?". */
  unconfirmed: Attempt;
}

/** "Which one is it?" is about the target too, but claims nothing. */
const asksIfThere = ({ kind, question }: HelpRequest): boolean =>
  kind === 'target' && !/^\W*(?:which|where|what|how)\b/i.test(question);

const isUnderWay = ({ status }: Task): boolean => ['queued', 'running', 'waiting'].includes(status);

/** Gives the robot one goal as a task, has the Guide answer its questions, and takes down the truth. */
export async function attemptGoal(
  planned: PlannedGoal,
  stage: Stage,
  rules: Rules,
): Promise<Outcome> {
  const { core, referee, stride, crew, settings } = stage;
  const { goal } = planned;
  if (!(await referee.setGoal(planned.wanted)).success) {
    const attempt = failedAttempt(planned, 'No path led to the goal from where the robot was.');
    return { attempt, unconfirmed: attempt };
  }
  const guide = crew.nextGoal();
  const began = performance.now();
  const timeout = AbortSignal.timeout(Math.round(settings.timeoutSeconds * 1000));
  const id = await giveTask(planned, stage, rules);
  const reference = goal.kind === 'instruction' ? planned.reference : null;
  const dialogue: Attempt['dialogue'] = [];

  const takeDown = async (ending: Pick<Attempt, 'stopped' | 'summary' | 'error'>) => {
    const seconds = (performance.now() - began) / 1000;
    const record = await referee.record();
    const decisions = await core.call('tasks.decisions', { id });
    return {
      goal,
      start: record.start,
      shortest: record.shortest,
      reference: (reference ?? record.shortest_path).map(toMillimetres),
      trajectory: record.trajectory.map(toMillimetres),
      ...(stride && {
        referenceHeights: (reference
          ? planned.referenceHeights
          : record.shortest_path_heights
        )?.map(rounded),
        trajectoryHeights: record.trajectory_heights?.map(rounded),
        stride,
      }),
      turned: record.turned,
      collisions: record.collisions,
      finalDistance: record.final_distance,
      leastDistance: record.least_distance,
      decisions: decisions.length,
      tools: toolCounts(decisions),
      dialogue: [...dialogue],
      seconds,
      navigator: crew.ledgers.navigator.total,
      guide: crew.ledgers.guide.total,
      ...ending,
    } satisfies Attempt;
  };

  let unconfirmed: Attempt | undefined;
  let attempt: Attempt | undefined;
  let agent: OutsideAgent | undefined;
  try {
    if (settings.agent !== null)
      agent = await startAgent(
        core,
        await core.call('tasks.get', { id }),
        settings,
        stage.agentFiles,
      );
    while (!attempt) {
      await sleep(POLL_MS, undefined, { signal: timeout });
      await agent?.checkPresent();
      const task = await core.call('tasks.get', { id });
      if (stride && (await referee.hasSpentSteps())) attempt = await takeDown(OUT_OF_STEPS);
      else if (!isUnderWay(task)) attempt = await takeDown(endingOf(task));
      const [request] =
        !attempt && task.status === 'waiting' ? await core.call('help.list', {}) : [];
      if (!request) continue;
      if (!unconfirmed && asksIfThere(request)) {
        unconfirmed = await takeDown({ stopped: true, summary: request.question, error: null });
        if (rules.stopsAtCheck) attempt = unconfirmed;
        if (attempt) break;
      }
      const views = () =>
        Promise.resolve(request.views.map((view) => ({ ...view, jpeg: core.photo(view.hash) })));
      const { successDistance } = goal;
      const text = await guide.answer(
        { request, views, dialogue, referee, successDistance, reference },
        timeout,
      );
      dialogue.push({ kind: request.kind, question: request.question, answer: text });
      await core.call('help.answer', { id: request.id, text, author: SIGNATURE });
    }
  } catch (cause) {
    const error = timeout.aborted ? timedOut(settings) : messageOf(cause);
    await core.call('tasks.cancel', { id });
    attempt = await takeDown({ stopped: false, summary: '', error });
  } finally {
    await core.call('tasks.cancel', { id }).finally(() => agent?.dismiss());
  }
  return { attempt, unconfirmed: unconfirmed ?? attempt };
}

async function giveTask(
  { goal }: PlannedGoal,
  { core, robotId, referee, settings }: Stage,
  { questions }: Rules,
): Promise<string> {
  const photo = goal.kind === 'picture' ? (await referee.picture()).toString('base64') : undefined;
  const errand = {
    goal: goal.words,
    photo,
    limits: { questions, decisions: settings.maxDecisions },
  };
  // This waits for the first observation, so that the agent's first call is never too early.
  if (settings.agent !== null) return (await core.call('agent.start', errand)).taskId;
  return (await core.call('tasks.create', { robotId, ...errand })).id;
}

/** A task pauses only when its robot or its model has failed. */
const endingOf = ({ status, reason }: Task): Pick<Attempt, 'stopped' | 'summary' | 'error'> =>
  status === 'succeeded' || status === 'failed'
    ? { stopped: status === 'succeeded', summary: reason ?? '', error: null }
    : { stopped: false, summary: '', error: reason ?? status };

export const timedOut = ({ timeoutSeconds }: Settings): string =>
  `It timed out after ${timeoutSeconds} s.`;

const rounded = (metres: number): number => Number(metres.toFixed(3));
const toMillimetres = ([x, y]: Spot): Spot => [rounded(x), rounded(y)];

const toolCounts = (decisions: Decision[]): Attempt['tools'] =>
  Object.fromEntries(
    Map.groupBy(decisions, ({ tool }) => tool)
      .entries()
      .map(([tool, calls]) => [tool, calls.length]),
  );

/** For a goal of which nothing was seen: the robot is taken not to have moved. */
export function failedAttempt(planned: PlannedGoal, error: string): Attempt {
  const { goal, start, shortest, reference, referenceHeights } = planned;
  return {
    ...{ goal, start, shortest, reference, error },
    ...(referenceHeights && { referenceHeights, trajectoryHeights: referenceHeights.slice(0, 1) }),
    trajectory: [[start.x, start.y]],
    turned: 0,
    collisions: 0,
    stopped: false,
    finalDistance: shortest,
    leastDistance: shortest,
    decisions: 0,
    tools: {},
    dialogue: [],
    seconds: 0,
    navigator: totalOf([]),
    guide: totalOf([]),
    summary: '',
  };
}
