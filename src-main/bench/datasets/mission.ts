import type { Vector } from '../../geometry/transform.ts';
import type { Goal } from '../trial.ts';
import type { Camera } from './fields.ts';

export interface Stance extends Vector {
  yaw: number;
}

/** As the bridge takes it. */
export interface SceneTarget {
  /** Null for a spot on the floor. */
  label: string | null;
  position: Vector;
  view_points: Vector[];
}

/** A goal in a Habitat scene, as only its referee may know it. `camera` takes the goal's picture. */
export type SceneGoal =
  | { targets: SceneTarget[]; camera?: Camera }
  | { annotation: { category: string; region: string } };

export interface Aim extends Pick<Goal, 'kind' | 'words' | 'groundTruthSteps'> {
  wanted: SceneGoal;
  /** Each position on the way that an instruction describes. */
  reference?: Vector[];
}

/** An episode as a data set gives it, in ROS's axes. */
export interface Mission {
  id: string;
  scene: string;
  /** Null where the benchmark starts anywhere. */
  start: Stance | null;
  /** Where it is not the benchmark's usual one. */
  cameraHeight?: number;
  aims: Aim[];
}
