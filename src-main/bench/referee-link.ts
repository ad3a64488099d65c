import { z } from 'zod';
import type { Wanted } from '../../native-bridge/simulator/referee/objective.ts';
import { PackedGrid, Point, Pose } from '../api/records.ts';
import type { Grid } from '../geometry/grid.ts';
import { unpackGrid } from '../geometry/packed-grid.ts';
import { Connection } from '../robot/rosbridge/connection.ts';
import type { SceneGoal } from './datasets/mission.ts';
import { Spot } from './trial.ts';

const Evidence = z.object({
  pose: Pose,
  /** By the shortest path; null if there is none from here. */
  distance: z.number().nullable(),
  target: Point.extend({ label: z.string().nullable() }),
  /** The shortest way with room to spare, and the few corners that it would be told in. */
  path: z.array(Spot),
  corners: z.array(Point.extend({ landmark: z.string().nullable() })),
  /** Whether the corners stop short of the goal, at the end of some stairs. */
  goes_on: z.boolean().default(false),
  /** The one that a question about a door would mean. */
  door: z.enum(['shut', 'locked']).nullable(),
});
export type Evidence = z.infer<typeof Evidence>;

const Record = z.object({
  start: Pose,
  shortest: z.number(),
  shortest_path: z.array(Spot),
  trajectory: z.array(Spot),
  shortest_path_heights: z.array(z.number()).optional(),
  trajectory_heights: z.array(z.number()).optional(),
  turned: z.number(),
  collisions: z.int(),
  final_distance: z.number(),
  least_distance: z.number(),
});
export type Record = z.infer<typeof Record>;

const GoalSet = z.object({ success: z.boolean(), targets: z.array(Point).default([]) });

type Caller = Pick<Connection, 'call' | 'close'>;

/** A simulator's truth, on a socket that the harness has no part in. */
export class RefereeLink {
  readonly #connection: Caller;

  static async open(url: string, signal: AbortSignal): Promise<RefereeLink> {
    return new RefereeLink(await Connection.open(url, signal));
  }

  constructor(connection: Caller) {
    this.#connection = connection;
  }

  /** Begins an attempt from where the robot is. It fails if there is no such goal, or no way to it. */
  setGoal(goal: Wanted | SceneGoal | { words: string }): Promise<z.infer<typeof GoalSet>> {
    return this.#call('goal', GoalSet, goal);
  }

  /** Whether the robot has taken all the steps that its benchmark allows. Only Habitat has a limit. */
  async hasSpentSteps(): Promise<boolean> {
    return (await this.#call('steps', z.object({ are_spent: z.boolean() }))).are_spent;
  }

  evidence(): Promise<Evidence> {
    return this.#call('evidence', Evidence);
  }

  record(): Promise<Record> {
    return this.#call('record', Record);
  }

  /** A JPEG of the goal. */
  async picture(): Promise<Buffer> {
    const { jpeg } = await this.#call('picture', z.object({ jpeg: z.base64() }));
    return Buffer.from(jpeg, 'base64');
  }

  async map(): Promise<Grid> {
    return unpackGrid(await this.#call('map', PackedGrid));
  }

  close(): void {
    this.#connection.close();
  }

  #call<T>(service: string, reply: z.ZodType<T>, request: object = {}): Promise<T> {
    return this.#connection.call(`/evolife/referee/${service}`, request, reply);
  }
}
