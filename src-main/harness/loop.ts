import { Refusal } from '../api/errors.ts';
import type { Feedback } from '../api/records.ts';
import { validate } from '../api/validate.ts';
import { LimitReached, type TaskContext } from './context.ts';
import type { Choice, Navigator, Pilot } from './navigator.ts';
import { observe } from './observe.ts';
import type { ToolContext } from './tools/tool.ts';
import { toolCalled } from './tools/tools.ts';
import { counted } from './wording.ts';

export interface Ending {
  status: 'succeeded' | 'failed';
  reason: string;
}

/**
 * Observe, decide, act, until the Navigator has ended every stage, or with null until the robot has
 * climbed to another floor. Anything else ends it by throwing.
 */
export async function runLoop(
  context: TaskContext,
  chosen: () => Navigator,
): Promise<Ending | null> {
  const { task, memory } = context;
  const stages = () => memory.tasks.get(task.id).stages;
  while (stages().some(({ status }) => status === 'pending')) {
    // New settings take effect at the next decision: pictures must not go on to a model that was dropped.
    const navigator = chosen();
    memory.tasks.setNavigator(task.id, navigator);
    const pilot = navigator.takeOver(task.id);
    let turn: Turn;
    do turn = await takeTurn(context, pilot);
    while (turn === 'stage goes on' && chosen() === navigator);
    if (turn === 'floor left') return null;
  }

  const summary = memory.decisions.list(task.id).at(-1)?.feedback?.message ?? '';
  const missed = stages().filter(({ status }) => status === 'missed');
  const status = missed.length === 0 ? 'succeeded' : 'failed';
  if (stages().length === 1) return { status, reason: summary };
  const reached = `Reached ${stages().length - missed.length} of ${stages().length} goals.`;
  return { status, reason: [reached, ...missed.map(({ goal }) => `Missed "${goal}".`)].join(' ') };
}

type Turn = 'stage ended' | 'stage goes on' | 'floor left';

async function takeTurn(context: TaskContext, pilot: Pilot): Promise<Turn> {
  const { task, robot, memory, floorId, progress, signal } = context;
  const { observation, frames } = await observe(context);
  signal.throwIfAborted();

  // A question outlives a pause: the task takes it up again rather than deciding anew.
  const unfinished = observation.history.find(({ feedback }) => feedback === null);
  let choice: Choice;
  if (unfinished) {
    choice = { tool: unfinished.tool, input: unfinished.input };
  } else if (observation.decisionsLeft > 0) {
    progress.messagesRead = observation.messages.length;
    choice = await pilot.decide(observation, signal);
    signal.throwIfAborted();
  } else {
    throw new LimitReached(
      `The task reached its limit of ${counted(task.limits.decisions, 'decision')}.`,
    );
  }

  const number = unfinished?.number ?? observation.history.length + 1;
  const call = prepare(choice, { ...context, observation, frames, decision: number });
  if (!unfinished) {
    const { tool, input, reasoning = null, transcript } = choice;
    const decision = { number, tool, input, reasoning, summary: call.summary, pose: robot.pose };
    memory.decisions.add(task.id, decision, transcript);
  }
  const isOutdated = !unfinished && context.hasUnreadMessage();
  const feedback = isOutdated ? OUTDATED : await call.run().catch(asFeedback);
  context.trace.recorder?.settle();
  signal.throwIfAborted();

  const hasLeft = context.otherFloor() !== null;
  // Left unfinished, it is taken up again on the new floor.
  if (hasLeft && choice.tool === 'navigate_place') return 'floor left';

  const { stage } = feedback;
  const endsStage = stage === 'reached' || stage === 'missed';
  if (endsStage)
    Object.assign(progress, { journey: null, pointed: null, triedFrontiers: [], answerIds: [] });
  memory.together(() => {
    memory.decisions.conclude(task.id, feedback);
    if (endsStage) memory.tasks.endStage(task.id, observation.stage.index, stage);
    memory.tasks.saveProgress(task.id, floorId, progress);
  });
  return endsStage ? 'stage ended' : hasLeft ? 'floor left' : 'stage goes on';
}

const OUTDATED: Feedback = {
  outcome: 'interrupted',
  message: 'Not carried out: the operator sent a message while it was being decided.',
};

/** Checks a call. One that fails the check still counts as a decision, and runs to its refusal. */
function prepare(
  choice: Choice,
  context: ToolContext,
): { summary: string; run: () => Promise<Feedback> } {
  const { tools } = context.observation;
  try {
    const tool = toolCalled(choice.tool, context.profile);
    // `ask` is let through even where it is not offered, to end the task with the true reason.
    if (!tool || !(tools.includes(choice.tool) || choice.tool === 'ask')) {
      throw new Refusal(
        'not_found',
        `There is no tool "${choice.tool}" here. The tools are: ${tools.join(', ')}.`,
      );
    }
    const input = validate(tool.input, choice.input);
    return { summary: tool.summarise(input, context), run: async () => tool.run(input, context) };
  } catch (error) {
    const feedback = asFeedback(error);
    return { summary: `Call ${choice.tool}`, run: () => Promise.resolve(feedback) };
  }
}

/** A failing disk is the console's trouble, and nothing that a Navigator could mend. */
function asFeedback(error: unknown): Feedback {
  if (!(error instanceof Refusal) || error.code === 'storage') throw error;
  return { outcome: 'refused', message: error.message, code: error.code };
}
