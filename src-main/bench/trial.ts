import { z } from 'zod';
import { PackedGrid, Pose, QuestionKind, Usage } from '../api/records.ts';
import { Condition, Settings } from './settings.ts';

// What a run records. Every score is worked out from these alone.

export const Spot = z.tuple([z.number(), z.number()]);
export type Spot = z.infer<typeof Spot>;

/** Something that satisfies a goal: a rectangle of floor, or a point with no size. */
export const Target = Pose.extend({ label: z.string(), depth: z.number(), width: z.number() });
export type Target = z.infer<typeof Target>;

export const Goal = z.object({
  kind: z.enum(['instruction', 'category', 'description', 'picture']),
  /** All that the Navigator is told, but for a picture. */
  words: z.string(),
  targets: z.array(Target),
  /** Metres by path, from a view point of a thing or from an instruction's end. */
  successDistance: z.number(),
  /** The same for OSR, where a benchmark has another. */
  oracleDistance: z.number().optional(),
  /** LHPR-VLN's own count of the steps that it takes. */
  groundTruthSteps: z.number().optional(),
});
export type Goal = z.infer<typeof Goal>;

export const Stride = z.object({ metres: z.number().positive(), degrees: z.number().positive() });
export type Stride = z.infer<typeof Stride>;

/** One goal, tried once. Positions and distances are the simulator's truth, in the world's frame. */
export const Attempt = z.object({
  goal: Goal,
  start: Pose,
  /** Metres by the shortest path from the start. */
  shortest: z.number(),
  /** The corners of the way that an instruction describes, or else of the shortest path. */
  reference: z.array(Spot),
  /** From the start, with a point about every 0.1 m. */
  trajectory: z.array(Spot),
  /** These three are for Habitat: each point's z, and the benchmark's own step and turn. */
  referenceHeights: z.array(z.number()).optional(),
  trajectoryHeights: z.array(z.number()).optional(),
  stride: Stride.optional(),
  /** Degrees, left and right together. */
  turned: z.number(),
  collisions: z.int(),
  /** Whether the Navigator claimed to have arrived. */
  stopped: z.boolean(),
  /** Metres by path to the goal: at the end, and at the least. */
  finalDistance: z.number(),
  leastDistance: z.number(),
  decisions: z.int(),
  /** How often each tool was called. */
  tools: z.record(z.string(), z.int()),
  dialogue: z.array(z.object({ kind: QuestionKind, question: z.string(), answer: z.string() })),
  /** By the wall. Each usage's own seconds are part of it. */
  seconds: z.number(),
  navigator: Usage,
  guide: Usage,
  /** The Navigator's last words, or the limit that it reached. */
  summary: z.string(),
  /** What crashed or timed out. */
  error: z.string().nullable(),
});
export type Attempt = z.infer<typeof Attempt>;

/** One episode in one condition. Only a sequence has more than one attempt. */
export const Trial = z.object({
  id: z.string(),
  world: z.string(),
  condition: Condition,
  attempts: z.array(Attempt).min(1),
});
export type Trial = z.infer<typeof Trial>;

export const RunHeader = z.object({
  format: z.literal('evolife-bench/1'),
  /** Of the console. */
  version: z.string(),
  startedAt: z.iso.datetime(),
  settings: Settings,
  /** From 1; null for a whole run, or a merged one. */
  shard: z.object({ index: z.int(), count: z.int() }).nullable(),
  /** `sha256` is of the world as it was loaded and furnished. */
  worlds: z.array(z.object({ name: z.string(), sha256: z.string(), map: PackedGrid })),
  /** Those of every shard, in order. */
  episodeIds: z.array(z.string()),
});
export type RunHeader = z.infer<typeof RunHeader>;

export interface Run extends RunHeader {
  trials: Trial[];
}
