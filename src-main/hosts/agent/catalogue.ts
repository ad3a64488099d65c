import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { goal as words } from '../../api/inputs.ts';
import { Limits } from '../../api/records.ts';
import { toolCalled, TOOLS } from '../../harness/tools/tools.ts';
import { INSTRUCTIONS } from '../../navigators/instructions.ts';
import { trialTermsIn } from './trial-terms.ts';

export interface Definition {
  description: string;
  input: z.ZodObject;
}

export const StartTask = z.object({
  goal: z
    .union([words, z.array(words).min(1).max(50)], {
      error: 'must be words, or a list of 1 to 50 goals',
    })
    .describe('Where to go, in words, or a list of goals to be taken in order'),
  robot: z.string().optional().describe("The robot's name, if there are several"),
  photo: z.string().optional().describe('The path of a picture of the goal, or of the first goal'),
  limits: Limits.partial().optional().describe('The most that the task may use'),
});

export const Observe = z.object({
  task: z.string().optional().describe("The task's id, if agents are driving several"),
});

const TO_BEGIN_AND_WAIT: Record<string, Definition> = {
  start_task: {
    description: 'Give a robot a task with you as its Navigator, and get the first observation.',
    input: StartTask,
  },
  observe: {
    description:
      "Wait for your turn, and get the last call's feedback and the observation. It moves " +
      'nothing and uses no decision. Call it whenever a result says that the task is busy.',
    input: Observe,
  },
};

const WAITING =
  'A long move, or a question that the operator has yet to answer, may return before it has finished: call observe until it is your turn again. A task may lack some tools; its first observation lists those that it has.';

/** What an outside agent is told, and may call: a Navigator's tools, and two to begin and to wait with. */
export interface Catalogue {
  instructions: string;
  tools: Record<string, Definition>;
}

/** A benchmark's console may have fewer tools than others, and instructions of its own. */
export function catalogueFor(dataDirectory: string): Catalogue {
  const trial = trialTermsIn(dataDirectory);
  const tools = { ...TO_BEGIN_AND_WAIT };
  for (const name of Object.keys(TOOLS)) {
    const tool = toolCalled(name, trial?.profile ?? 'full');
    if (!tool) continue;
    // A narrowed tool takes a few arguments, and pipes them to the whole one.
    const input = (tool.input instanceof z.ZodPipe ? tool.input.in : tool.input) as z.ZodObject;
    tools[name] = { description: tool.description, input };
  }
  const opening = trial
    ? 'Your task has been started: begin with observe, which gives the goal.'
    : 'Begin with start_task.';
  return { instructions: `${trial?.instructions ?? INSTRUCTIONS}\n\n${opening} ${WAITING}`, tools };
}

export function definitionOf(name: string, { tools }: Catalogue): Definition {
  if (Object.hasOwn(tools, name)) return tools[name]!;
  const names = Object.keys(tools).join(', ');
  throw new Refusal('not_found', `There is no tool "${name}". The tools: ${names}.`);
}
