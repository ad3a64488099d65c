import { Refusal } from '../api/errors.ts';
import { validate } from '../api/validate.ts';
import type { Feedback } from '../api/records.ts';
import { LimitReached, type TaskContext } from './context.ts';
import type { Choice, Pilot } from './navigator.ts';
import { observe } from './observation.ts';
import type { Tool, ToolContext } from './tools/tool.ts';
import { isToolName, TOOLS } from './tools/tools.ts';
import { counted } from './wording.ts';

export interface Ending {
  status: 'succeeded' | 'failed';
  reason: string;
}

/** Observe, decide, act, until the Navigator stops. Anything else ends it by throwing. */
export async function runLoop(context: TaskContext, pilot: Pilot): Promise<Ending> {
  const { task, robot, memory, floorId, surroundings, progress, budget, signal } = context;
  for (;;) {
    const observation = await observe(context);
    signal.throwIfAborted();
    budget.charge();

    // A question outlives a pause: the task takes it up again rather than deciding anew.
    const unfinished = observation.history.find(({ feedback }) => feedback === null);
    if (!unfinished && observation.decisionsLeft <= 0) {
      throw new LimitReached(
        `The task reached its limit of ${counted(task.limits.decisions, 'decision')}.`,
      );
    }
    const choice = unfinished
      ? { tool: unfinished.tool, input: unfinished.input }
      : await pilot.decide(observation, signal);
    signal.throwIfAborted();

    const decision = unfinished?.number ?? observation.history.length + 1;
    const call = prepare(choice, { ...context, observation, decision });
    if (!unfinished) {
      memory.tasks.addDecision(task.id, {
        number: decision,
        tool: choice.tool,
        input: choice.input,
        summary: call.summary,
        reasoning: choice.reasoning ?? null,
        pose: robot.pose,
        startedAt: Date.now(),
      });
    }

    const feedback = await call.run().catch(asFeedback);
    signal.throwIfAborted();
    memory.together(() => {
      memory.tasks.concludeDecision(task.id, feedback);
      memory.tasks.saveProgress(task.id, floorId, progress);
      surroundings.saveMap();
    });
    const { endsAs, message } = feedback;
    if (endsAs === 'succeeded' || endsAs === 'failed') return { status: endsAs, reason: message };
  }
}

/** Checks a call. One that fails the check still counts as a decision, and runs to its refusal. */
function prepare(
  choice: Choice,
  context: ToolContext,
): { summary: string; run: () => Promise<Feedback> } {
  try {
    if (!isToolName(choice.tool))
      throw new Refusal('not_found', `There is no tool "${choice.tool}".`);
    const tool: Tool = TOOLS[choice.tool];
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
