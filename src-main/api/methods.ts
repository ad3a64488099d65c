import { z } from 'zod';
import { DIALOGUE_METHODS } from './dialogue-methods.ts';
import { EXCHANGE_METHODS } from './exchange-methods.ts';
import { FLOOR_METHODS } from './floor-methods.ts';
import { byId, goal, id, name, nothing, text } from './inputs.ts';
import { HELP_METHODS } from './help-methods.ts';
import { INSIGHT_METHODS } from './insight-methods.ts';
import { PHONE_METHODS } from './phone-methods.ts';
import { PLACE_METHODS } from './place-methods.ts';
import { Model, ModelAccess, ModelCheck, Settings, SettingsView } from './models.ts';
import { AgentTurn, ConsoleInfo, Decision, Limits, Task, Transcript } from './records.ts';
import { REPLAY_METHODS } from './replay-methods.ts';
import { ROBOT_METHODS } from './robot-methods.ts';
import { STORAGE_METHODS } from './storage-methods.ts';

const waitSeconds = z.number().min(0).max(240).default(45);

const photo = z.base64().min(1).optional();
const Errand = z.object({
  goal: z.union(
    [
      goal,
      z
        .array(z.union([goal, z.object({ goal, photo })]))
        .min(1)
        .max(50),
    ],
    {
      error: 'must be words, or a list of 1 to 50 goals',
    },
  ),
  photo,
  limits: Limits.partial().optional(),
});

/** The whole API. Validation, client types and the reference in the docs all come from here. */
export const METHODS = {
  'console.info': { does: 'Describes this console.', input: nothing, result: ConsoleInfo },

  ...ROBOT_METHODS,

  'tasks.create': {
    does:
      'Queues a task. A list of goals is taken in order. `photo` is a base64 picture of the goal. ' +
      'With `placeId`, the goal is that place, whatever its words.',
    input: Errand.extend({ robotId: id, placeId: id.optional() }),
    result: Task,
  },
  'tasks.get': { does: 'Returns a task.', input: byId, result: Task },
  'tasks.list': {
    does: 'Lists every unfinished task and the newest finished ones, newest first.',
    input: z.object({ limit: z.int().min(1).max(1000).default(50) }),
    result: z.array(Task),
  },
  'tasks.decisions': {
    does: "Lists a task's decisions in order.",
    input: byId,
    result: z.array(Decision),
  },
  'tasks.transcript': {
    does: 'Returns what a model or an agent saw and said for one decision.',
    input: z.object({ id, decision: z.int().positive() }),
    result: Transcript,
  },
  'tasks.message': {
    does: "Sends a task's Navigator a message. A journey under way halts so that it is read at once.",
    input: z.object({ id, text: text.min(1) }),
    result: Task,
  },
  'tasks.pause': {
    does: 'Halts a task until it is resumed.',
    input: byId.extend({ why: name.default('The operator paused it.') }),
    result: Task,
  },
  'tasks.cancel': { does: 'Ends a task, and halts its robot.', input: byId, result: Task },
  'tasks.resume': { does: 'Goes on with a paused or interrupted task.', input: byId, result: Task },

  'agent.start': {
    does: 'Starts a task with the caller as its Navigator, and waits for its first turn.',
    input: Errand.extend({ robot: name.optional(), waitSeconds }),
    result: AgentTurn,
  },
  'agent.observe': {
    does: "Waits for the caller's turn, and gives the last call's feedback and what the robot sees.",
    input: z.object({ taskId: id.optional(), waitSeconds }),
    result: AgentTurn,
  },
  'agent.call': {
    does:
      'Calls a tool, and then does as `agent.observe`. A call for a `turn` that has passed, or the ' +
      'same call again before its feedback was given, moves nothing.',
    input: z.object({
      taskId: id.optional(),
      tool: name,
      input: z.record(z.string(), z.unknown()).default({}),
      reasoning: text.optional(),
      turn: z.int().positive().optional(),
      waitSeconds,
    }),
    result: AgentTurn,
  },

  'settings.get': { does: 'Returns the model and its caps.', input: nothing, result: SettingsView },
  'settings.save': {
    does: 'Changes them. A hosted model is refused until `acceptPictures` has been sent for its host.',
    input: Settings.extend({ acceptPictures: z.boolean().default(false) }),
    result: SettingsView,
  },
  'model.describe': {
    does: "Says where a model's pictures would go and whether it has a key, without calling it.",
    input: z.object({ model: Model }),
    result: ModelAccess,
  },
  'model.test': {
    does: "Checks a model's key, vision and tool calling, with a drawn picture and no camera's.",
    input: z.object({ model: Model }),
    result: z.array(ModelCheck),
  },

  ...HELP_METHODS,

  ...PHONE_METHODS,

  ...DIALOGUE_METHODS,

  ...REPLAY_METHODS,

  ...INSIGHT_METHODS,

  ...FLOOR_METHODS,

  ...PLACE_METHODS,

  ...EXCHANGE_METHODS,

  ...STORAGE_METHODS,
} as const satisfies Record<string, { does: string; input: z.ZodType; result: z.ZodType }>;

export type MethodName = keyof typeof METHODS;
/** What a caller sends. */
export type Input<M extends MethodName> = z.input<(typeof METHODS)[M]['input']>;
/** What a handler receives, with defaults filled in. */
export type ValidInput<M extends MethodName> = z.output<(typeof METHODS)[M]['input']>;
export type Result<M extends MethodName> = z.output<(typeof METHODS)[M]['result']>;

/** The API as every client sees it, in this process or over HTTP. Rejects with a `Refusal`. */
export type Call = <M extends MethodName>(method: M, input: Input<M>) => Promise<Result<M>>;

export const isMethodName = (method: string): method is MethodName =>
  Object.hasOwn(METHODS, method);
