import { z } from 'zod';
import { Driver } from './profile.ts';

const coordinate = z.number().min(-100_000).max(100_000);
/** Milliseconds since 1970, by the console's clock. */
const time = z.number();

export const Point = z.object({ x: coordinate, y: coordinate });
export type Point = z.infer<typeof Point>;

export const Pose = Point.extend({ yaw: z.number() });
export type Pose = z.infer<typeof Pose>;

/** A JPEG, served at `GET /api/photos/HASH`. */
export const Photo = z.object({ hash: z.string(), camera: z.string() });
export type Photo = z.infer<typeof Photo>;

/** An occupancy grid. `cells` is base64 of zlib-deflated int8 values, bottom row first. */
export const PackedGrid = z.object({
  width: z.int().positive(),
  height: z.int().positive(),
  resolution: z.number().min(0.001).max(10),
  origin: Pose,
  cells: z.base64(),
});
export type PackedGrid = z.infer<typeof PackedGrid>;

export const Floor = z.object({
  id: z.string(),
  name: z.string(),
  /** Rises whenever `floors.map` would answer differently; 0 while there is no map. */
  mapRevision: z.int(),
});
export type Floor = z.infer<typeof Floor>;

export const Robot = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string(),
  floor: z.string().nullable(),
  link: z.enum(['online', 'stale', 'offline']),
  /** The last that is known, also while the link is down. */
  pose: Pose.nullable(),
  /** When that pose was last confirmed. */
  poseAt: time.nullable(),
  /** Whether it is connected and its pose on its floor is known. */
  localised: z.boolean(),
  /** Of its map to its floor, if that took an alignment. While it is pending, the robot has no floor. */
  alignmentId: z.string().nullable(),
  /** Whether `robots.setPose` goes to its own localiser, or pins its odometry to a floor. */
  poseSetBy: z.enum(['initialpose', 'odometry']).nullable(),
  radius: z.number(),
  driver: Driver.nullable(),
  /** Stop is latched. */
  stopped: z.boolean(),
  /** Stop is latched, but the robot has not yet been seen to stand still with no goal. */
  stopping: z.boolean(),
  /** Whether `drive.take` would work, and whether somebody has the controls. */
  controls: z.enum(['free', 'taken', 'unavailable']),
  battery: z.object({ percent: z.number(), charging: z.boolean(), isLow: z.boolean() }).nullable(),
  /** Below this percentage it takes no new task but to go to its charging place. */
  lowBattery: z.number(),
  chargingPlaceId: z.string().nullable(),
  /** Why it is standing or stepping aside for another robot, in words. */
  traffic: z.string().nullable(),
  /** Why the robot cannot take a task now, other than Stop. */
  problem: z.string().nullable(),
  /** Each serves its present picture at `GET /api/cameras/ROBOT/CAMERA`. */
  cameras: z.array(z.string()),
  simulated: z.boolean(),
});
export type Robot = z.infer<typeof Robot>;

export const Limits = z.object({
  decisions: z.int().min(1).max(10_000),
  questions: z.int().min(0).max(1000),
  /** Of driving, by the robot's clock. */
  seconds: z.number().positive().max(86_400),
});
export type Limits = z.infer<typeof Limits>;

export const TaskStatus = z.enum([
  'queued',
  'running',
  'waiting',
  'paused',
  'interrupted',
  'succeeded',
  'failed',
  'cancelled',
]);
export type TaskStatus = z.infer<typeof TaskStatus>;

export const hasEnded = (status: TaskStatus): boolean =>
  status === 'succeeded' || status === 'failed' || status === 'cancelled';

/** What calls to a model came to. */
export const Usage = z.object({
  calls: z.int(),
  /** Cached ones included. */
  inputTokens: z.int(),
  cachedTokens: z.int(),
  outputTokens: z.int(),
  /** At the prices in the settings; null where none were set. */
  cost: z.number().nullable(),
  /** Spent waiting for the model. */
  seconds: z.number(),
});
export type Usage = z.infer<typeof Usage>;

/** One goal of a task. Most tasks have only one. */
export const Stage = z.object({
  goal: z.string(),
  /** The hash of a photo of the goal. */
  photo: z.string().nullable(),
  status: z.enum(['pending', 'reached', 'missed']),
});
export type Stage = z.infer<typeof Stage>;

/** From the operator to a task's Navigator, who reads it before the decision after `afterDecision`. */
export const Message = z.object({ text: z.string(), afterDecision: z.int(), sentAt: time });
export type Message = z.infer<typeof Message>;

export const Task = z.object({
  id: z.string(),
  robotId: z.string(),
  /** The stages' goals, in one line. */
  goal: z.string(),
  /** The first that is pending is the one under way. */
  stages: z.array(Stage),
  status: TaskStatus,
  /** Why it is paused or interrupted, or how it ended. */
  reason: z.string().nullable(),
  navigator: z.string(),
  navigatorKind: z.enum(['built-in', 'model', 'agent']),
  messages: z.array(Message),
  usage: Usage,
  decisions: z.int(),
  questions: z.int(),
  limits: Limits,
  createdAt: time,
  endedAt: time.nullable(),
});
export type Task = z.infer<typeof Task>;

/** What a tool call came to. Tools add fields of their own. */
export const Feedback = z.looseObject({
  outcome: z.enum([
    'done',
    'arrived',
    'answered',
    'blocked',
    'door_closed',
    'refused',
    'interrupted',
  ]),
  message: z.string(),
  distanceLeft: z.number().optional(),
  travelled: z.number().optional(),
});
export type Feedback = z.infer<typeof Feedback>;

export const Decision = z.object({
  /** From 1 within its task. */
  number: z.int(),
  tool: z.string(),
  input: z.unknown(),
  /** The call in words, such as "Go to P3, the lift". */
  summary: z.string(),
  /** Why the Navigator chose it, where it said. */
  reasoning: z.string().nullable(),
  /** Null while the tool runs. */
  feedback: Feedback.nullable(),
  pose: Pose,
  startedAt: time,
  /** Whether `tasks.transcript` has what a model or an agent saw and said. */
  hasTranscript: z.boolean(),
});
export type Decision = z.infer<typeof Decision>;

/** Exactly what a Navigator was sent for one decision, and what it sent back. */
export const Transcript = z.object({
  instructions: z.string(),
  /** The text that was new in this turn. */
  saw: z.string(),
  /** `camera` is the label that each was sent with. */
  images: z.array(Photo),
  said: z.string(),
  usage: Usage.nullable(),
});
export type Transcript = z.infer<typeof Transcript>;

/** Somewhere the Navigator may choose to go next: `C1`, `C2`… */
export const Candidate = Point.extend({
  id: z.string(),
  kind: z.enum(['open', 'doorway', 'frontier', 'pointed', 'upstairs', 'downstairs']),
  /** During this task: the robot has been there, has only seen it, or has not seen what lies beyond. */
  state: z.enum(['visited', 'new', 'unexplored']),
});
export type Candidate = z.infer<typeof Candidate>;

export const QuestionKind = z.enum(['direction', 'landmark', 'target', 'door', 'assist']);
export type QuestionKind = z.infer<typeof QuestionKind>;

export const AnswerLife = z.enum(['lasting', 'until', 'once']);
export type AnswerLife = z.infer<typeof AnswerLife>;

/** A later task that an answer served: in place of a question, in its Navigator's briefing, or through its place. */
export const Reuse = z.object({
  taskId: z.string(),
  robotId: z.string(),
  how: z.enum(['repeat', 'offered', 'place']),
  usedAt: time,
});
export type Reuse = z.infer<typeof Reuse>;

export const Answer = z.object({
  /** The id of the request that it answers. */
  id: z.string(),
  text: z.string(),
  point: Point.nullable(),
  /** For a door or an obstacle: whether the way was cleared. */
  opened: z.boolean().nullable(),
  answeredAt: time,
  author: z.string(),
  life: AnswerLife,
  /** When it stops being offered to robots; null if it is lasting. */
  expiresAt: time.nullable(),
});
export type Answer = z.infer<typeof Answer>;

/** A question and, once it has one, its answer: a card in the queue, then a line of the dialogue. */
export const HelpRequest = z.object({
  id: z.string(),
  robotId: z.string(),
  taskId: z.string(),
  /** Of the stage that it was asked in. */
  goal: z.string(),
  goalPhoto: z.string().nullable(),
  kind: QuestionKind,
  question: z.string(),
  /** An interrupted request may be answered; its task uses the answer once resumed. */
  status: z.enum(['open', 'interrupted', 'answered', 'withdrawn']),
  floor: z.string(),
  pose: Pose,
  views: z.array(Photo),
  /** An answer may name one of these. */
  candidates: z.array(Candidate),
  doorId: z.string().nullable(),
  /** The other robots that an answer sets going: those at the same door, or in the same deadlock. */
  alsoWaiting: z.array(z.string()),
  askedAt: time,
  /** When its robot will give up waiting, if it is open and there is such a time. */
  givesUpAt: time.nullable(),
  answer: Answer.nullable(),
  retraction: z.object({ author: z.string(), reason: z.string(), retractedAt: time }).nullable(),
  /** The newest 20, newest first. */
  reuses: z.array(Reuse),
  reuseCount: z.int(),
  /** The standing answers that this one disagrees with. */
  contradicts: z.array(z.string()),
  /** The places that came of the answer. */
  places: z.array(z.object({ id: z.string(), name: z.string() })),
});
export type HelpRequest = z.infer<typeof HelpRequest>;

export const Place = Pose.extend({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  floor: z.string(),
  /** Other names that it is found by. */
  aliases: z.array(z.string()),
  /** A `merged` place is part of another now. A `removed` one's creation was undone. Neither is listed. */
  status: z.enum(['active', 'retired', 'merged', 'removed']),
  retiredReason: z.string().nullable(),
  mergedInto: z.string().nullable(),
  /** The probability that it is still right. */
  confidence: z.number(),
  /** Why it is up for review; null if it is not. */
  doubt: z.string().nullable(),
  /** When the answer that it came of runs out. Navigators are not offered it after that. */
  expiresAt: time.nullable(),
  /** When an operator last vouched for it. */
  reviewedAt: time.nullable(),
  /** Who made it: a person, a robot that was sent there, or a robot that passed it. */
  origin: z.enum(['operator', 'visit', 'landmark']),
  objects: z.array(z.string()),
  photos: z.array(Photo),
  createdAt: time,
  seenAt: time.nullable(),
  visitedAt: time.nullable(),
});
export type Place = z.infer<typeof Place>;

/** A way that a robot has driven. */
export const Route = z.object({
  id: z.string(),
  points: z.array(Point.extend({ floor: z.string(), z: z.number() })),
  metres: z.number(),
  seconds: z.number(),
  arrived: z.boolean(),
  /** What ended it, if it did not arrive. */
  failure: z.string().nullable(),
  drivenAt: time,
});
export type Route = z.infer<typeof Route>;

export const PlaceDetail = Place.extend({
  dialogue: z.array(HelpRequest),
  /** The floor's map version when the place was stored. */
  mapVersion: z.int(),
  /** The map around the place, as it was known then. */
  crop: PackedGrid.nullable(),
  /** The newest routes that begin or end there. */
  routes: z.array(Route),
});
export type PlaceDetail = z.infer<typeof PlaceDetail>;

/** From one edge to the other. */
export const Door = z.object({
  id: z.string(),
  floor: z.string(),
  name: z.string(),
  from: Point,
  to: Point,
  /**
   * `marked`: drawn or accepted by an operator. `detected`: recognised by a camera. `suggested`: a
   * doorway that a robot found blocked, which counts as a door only once it is accepted.
   */
  status: z.enum(['marked', 'detected', 'suggested']),
  /** As last seen or reported. No robot relies on it without looking. */
  state: z.enum(['open', 'closed', 'unknown']),
  seenAt: time,
  /** Its name on Open-RMF's door topics. */
  rmfName: z.string().nullable(),
  /** Whether `doors.open` can reach it now. */
  canOpen: z.boolean(),
});
export type Door = z.infer<typeof Door>;

/** A polygon that no robot may be driven into. */
export const Zone = z.object({
  id: z.string(),
  floor: z.string(),
  name: z.string(),
  corners: z.array(Point),
});
export type Zone = z.infer<typeof Zone>;

/** What an outside agent is told when it calls. */
export const AgentTurn = z.object({
  taskId: z.string(),
  /** `busy` means that the last call is still running or waiting for an answer: observe again. */
  state: z.enum(['your_turn', 'busy', 'paused', 'ended']),
  status: TaskStatus,
  /** The number of the decision that is to be made next. */
  turn: z.int(),
  /** Whether this call was left undone, because it was not the agent's turn. */
  refused: z.boolean(),
  /** Of the last call, once it has finished. */
  feedback: Feedback.nullable(),
  /** The feedback and the observation, as a model is given them. */
  text: z.string(),
  images: z.array(z.object({ label: z.string(), jpeg: z.base64() })),
});
export type AgentTurn = z.infer<typeof AgentTurn>;

/** A step of the demo's story. `hint` is where to point if the robot asks the way. */
export const Suggestion = z.object({
  goal: z.string(),
  note: z.string(),
  hint: Point.extend({ label: z.string() }).optional(),
});
export type Suggestion = z.infer<typeof Suggestion>;

export const ConsoleInfo = z.object({
  /** The Navigator that new tasks get. */
  navigator: z.string(),
  /** The host that camera pictures are sent to, unless they stay on this machine. */
  picturesGoTo: z.string().nullable(),
  /** Whether this is the demo's memory. */
  demo: z.boolean(),
  suggestions: z.array(Suggestion),
});
export type ConsoleInfo = z.infer<typeof ConsoleInfo>;
