import { z } from 'zod';
import { Point } from '../api/records.ts';
import { Sighting } from '../perception/sightings.ts';

/** Something to stand in front of: a sighting, or a spot that the Navigator marked in a view. */
export const Approach = Sighting.pick({
  x: true,
  y: true,
  z: true,
  seenFrom: true,
  surface: true,
  viewingDistance: true,
}).extend({
  sightingId: z.string().optional(),
});
export type Approach = z.infer<typeof Approach>;

/** Spoken directions, in the floor's frame, and the corners of them that the robot has passed. */
export const Directions = z.object({
  start: Point,
  legs: z.array(z.object({ heading: z.number(), metres: z.number() })),
  passed: z.array(Point),
  /** Words for the thing that they lead to, if they lead to one. */
  endsAt: z.string().optional(),
});
export type Directions = z.infer<typeof Directions>;

export const Destination = Point.extend({
  /** In words, for feedback. */
  label: z.string(),
  yaw: z.number().optional(),
  /** Whether the reachable spot nearest to it counts as arriving, however far off that is. */
  nearestWillDo: z.boolean(),
  placeId: z.string().optional(),
  /** What the robot is going to look at, if the journey is an approach. */
  approach: Approach.optional(),
  directions: Directions.optional(),
  /** The journey halts when something that these words fit is first detected. */
  lookFor: z.string().optional(),
});
export type Destination = z.infer<typeof Destination>;

/** What a task has found out so far. Stored with every decision, so that it survives a restart. */
export const Progress = z.object({
  /** Spent driving, by the robot's clock. */
  seconds: z.number().default(0),
  /** The journey that has not reached its end, for `resume_navigation`. */
  journey: Destination.nullable().default(null),
  /** Where the last answer pointed. */
  pointed: Point.nullable().default(null),
  /** The answers that the goal under way has acted on, its own and reused ones. */
  answerIds: z.array(z.string()).default([]),
  /** The floor that the robot has asked to be taken to, or has climbed to. */
  boundFor: z.string().nullable().default(null),
  /** The closed door that the robot last stopped at. */
  doorId: z.string().nullable().default(null),
  /** Doors that nobody will open during this task. */
  barredDoors: z.array(z.string()).default([]),
  /** Where this task has found a way closed. */
  troubles: z.array(Point).default([]),
  /** Frontiers that the robot has set out for, and so is not offered again. */
  triedFrontiers: z.array(Point).default([]),
  /** How many of the operator's messages the Navigator has been shown. */
  messagesRead: z.int().default(0),
  sightings: z.array(Sighting).default([]),
});
export type Progress = z.infer<typeof Progress>;
