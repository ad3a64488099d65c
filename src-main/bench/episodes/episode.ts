import type { Wanted } from '../../../native-bridge/simulator/referee/objective.ts';
import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import type { Pose } from '../../geometry/pose.ts';
import type { SceneGoal } from '../datasets/mission.ts';
import type { Attempt } from '../trial.ts';

/** A goal, with where the robot will be if it takes the shortest way to each goal before it. */
export interface PlannedGoal<Aim = Wanted | SceneGoal> extends Pick<
  Attempt,
  'goal' | 'start' | 'shortest' | 'reference' | 'referenceHeights'
> {
  wanted: Aim;
}

/** One goal, or a sequence. The robot starts where the first does. */
export type Errand<Goal = PlannedGoal> = [Goal, ...Goal[]];

/** One of our own, in a world that can be changed. */
export type WorldGoal = PlannedGoal<Wanted>;
export type WorldErrand = Errand<WorldGoal>;

export interface Changes {
  /** Each piece by its place in the world's furniture. */
  moved: { piece: number; to: Pose }[];
  /** Doors, by name. */
  shut: string[];
}

export interface Episode {
  id: string;
  world: string;
  errand: Errand;
  /** A new start and new goals. Planned only if a condition needs them, as are the changes. */
  transfer?: Errand;
  changed?: { changes: Changes; errand: Errand };
}

/** The same pieces in the same order, so that a goal's numbers still mean the same things. */
export const withChanges = (world: World, { moved, shut }: Changes): World => ({
  ...world,
  furniture: world.furniture.map((piece, index) => ({
    ...piece,
    ...moved.find((move) => move.piece === index)?.to,
  })),
  doors: world.doors.map((door) => (shut.includes(door.name) ? { ...door, open: false } : door)),
});
