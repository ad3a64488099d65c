import {
  distance,
  ORIGIN,
  poseFromFrame,
  poseIntoFrame,
  wrapAngle,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import type { Simulation } from './simulation.ts';

export const LOCALISATIONS = ['true', 'amcl', 'odometry'] as const;
export type Localisation = (typeof LOCALISATIONS)[number];

/** From a guess this good, a particle filter finds the truth. */
const CONVERGES_WITHIN = { metres: 0.5, radians: 0.35 };

/** Where a robot's `odom` and `map` frames lie in the world, and where it believes that it is. */
export class Localiser {
  readonly mode: Localisation;
  /** Whether its map's frame is the world's own, and so the same on every run. */
  readonly usesWorldFrame: boolean;
  readonly odomFrame: Pose;
  readonly mapFrame: Pose;
  readonly #simulation: Simulation;
  #believedMapFrame: Pose | undefined;
  /** Where drifting odometry puts the robot in the world. */
  #reckoned: Pose | undefined;

  constructor(simulation: Simulation, mode: Localisation, mapFrame?: Pose) {
    this.mode = mode;
    this.usesWorldFrame = mode !== 'odometry' && !mapFrame;
    this.odomFrame = mode === 'true' ? ORIGIN : simulation.pose;
    this.mapFrame = mapFrame ?? ORIGIN;
    this.#simulation = simulation;
    this.#believedMapFrame = mode === 'true' ? this.mapFrame : undefined;
  }

  /** Nothing until the robot is localised. */
  get believedMapFrame(): Pose | undefined {
    return this.#believedMapFrame;
  }

  get odometry(): Pose {
    return poseIntoFrame(this.odomFrame, this.#reckoned ?? this.#simulation.pose);
  }

  /** Returns what to call after each tick. The error grows with the root of the distance driven. */
  drifting(perMetre: number, deviate: () => number): () => void {
    let before = this.#simulation.pose;
    return () => {
      const { pose } = this.#simulation;
      const { x, y, yaw } = poseIntoFrame(before, pose);
      const spread = perMetre * Math.sqrt(distance(before, pose));
      const step = { x: x + spread * deviate(), y, yaw: yaw + spread * deviate() };
      this.#reckoned = poseFromFrame(this.#reckoned ?? before, step);
      before = pose;
    };
  }

  /** Takes somebody's word for where the robot is on its map. */
  setPose(guess: Pose): void {
    const { pose } = this.#simulation;
    const truth = poseIntoFrame(this.mapFrame, pose);
    const converges =
      distance(guess, truth) <= CONVERGES_WITHIN.metres &&
      Math.abs(wrapAngle(guess.yaw - truth.yaw)) <= CONVERGES_WITHIN.radians;
    this.#believedMapFrame = converges
      ? this.mapFrame
      : poseFromFrame(pose, poseIntoFrame(guess, ORIGIN));
  }
}
