import { z } from 'zod';
import { author, byId, id, nothing, text } from './inputs.ts';
import {
  Decision,
  Floor,
  HelpRequest,
  Message,
  Photo,
  Place,
  Pose,
  Task,
  TaskStatus,
} from './records.ts';

/** Seconds from a replay's start. */
const time = z.number();

/** Poses on one floor with no break between them. The robot goes evenly from each to the next. */
export const Stretch = z.object({ floor: z.string(), poses: z.array(Pose.extend({ time })) });
export type Stretch = z.infer<typeof Stretch>;

/** A task on a clock of its own, on which the robot moves at its true pace and long waits are short. */
export const Replay = z.object({
  task: Task,
  robot: z.object({ name: z.string(), radius: z.number() }),
  duration: time,
  /** False if the track only joins the spots where decisions were made. */
  isRecorded: z.boolean(),
  /** How many of the cameras' pictures are the recording's own, which `tasks.eraseViews` erases. */
  recordedViews: z.int(),
  floors: z.array(Floor),
  track: z.array(Stretch),
  /** What the console's clock read at some times. It runs evenly between them. */
  clock: z.array(z.object({ time, at: z.number() })),
  /** The waits that were shortened, with the `seconds` that each really took. */
  waits: z.array(z.object({ time, endTime: time, seconds: z.number() })),
  decisions: z.array(Decision.extend({ time, endTime: time })),
  /** `endTime` is when it was answered or given up. */
  questions: z.array(HelpRequest.extend({ time, endTime: time })),
  messages: z.array(Message.extend({ time })),
  /** Each camera's pictures, in order. */
  cameras: z.array(z.object({ name: z.string(), views: z.array(Photo.extend({ time })) })),
  /** Active places near the track. `time` is when each was made, or 0 if that was earlier. */
  places: z.array(Place.extend({ time })),
});
export type Replay = z.infer<typeof Replay>;

export const ExportFormat = z.enum(['mp4', 'mcap']);
export type ExportFormat = z.infer<typeof ExportFormat>;

/** A task that is being made into a file. Once it is done, `GET /api/exports/ID` serves that for an hour. */
export const Export = z.object({
  id: z.string(),
  taskId: z.string(),
  format: ExportFormat,
  speed: z.number(),
  fileName: z.string(),
  status: z.enum(['queued', 'running', 'done', 'failed']),
  /** From 0 to 1. */
  progress: z.number(),
  bytes: z.int().nullable(),
  /** Why it failed. */
  problem: z.string().nullable(),
});
export type Export = z.infer<typeof Export>;

export const REPLAY_METHODS = {
  'tasks.search': {
    does:
      'Lists tasks of any age, newest first. `text` is a part of a goal, or an id. ' +
      'For the next page, give the last id as `before`.',
    input: z.object({
      text: text.default(''),
      robotId: id.optional(),
      status: TaskStatus.optional(),
      before: id.optional(),
      limit: z.int().min(1).max(1000).default(50),
    }),
    result: z.array(Task),
  },
  'tasks.replay': {
    does: "Returns a task's track, views, decisions and dialogue on one clock, as far as it has got.",
    input: byId,
    result: Replay,
  },
  'tasks.eraseViews': {
    does: "Erases for good the pictures that were recorded for an ended task's replay. Earlier backups keep them.",
    input: byId.extend({ author }),
    result: nothing,
  },
  'exports.create': {
    does: 'Starts making a task into a file. `speed` is how much faster than its replay a video runs.',
    input: z.object({
      taskId: id,
      format: ExportFormat,
      speed: z.number().min(0.25).max(100).default(1),
    }),
    result: Export,
  },
  'exports.get': { does: 'Says how far an export has got.', input: byId, result: Export },
  'exports.list': {
    does: 'Lists the exports, oldest first. None outlasts the console.',
    input: nothing,
    result: z.array(Export),
  },
  'exports.cancel': {
    does: 'Stops an export if it is under way, and deletes it with its file.',
    input: byId,
    result: nothing,
  },
} as const;
