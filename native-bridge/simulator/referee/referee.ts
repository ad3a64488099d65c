import { cellCentre } from '../../../src-main/geometry/grid.ts';
import { pathLength, type Path } from '../../../src-main/geometry/path.ts';
import {
  degrees,
  distance,
  headingTo,
  wrapAngle,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { cameraOn, FULL_LENS } from '../robot/cameras.ts';
import type { Simulation } from '../robot/simulation.ts';
import { landmarkAt } from './landmarks.ts';
import { cornersOf } from './legs.ts';
import { labelOf, type Objective } from './objective.ts';

const TRAJECTORY_SPACING = 0.1;
/** Of a very long attempt, only so much is kept: 100 km. */
const MOST_POINTS = 1_000_000;
/** A question about a door means the nearest shut one within this many metres. */
const DOOR_IN_QUESTION = 2.5;
/** How far back a photographer would like to stand. */
const PHOTO_STEPS = [1, 0.5, 0];

/** Watches one robot's attempt at one goal, and knows all that a Guide may know. */
export class Referee {
  readonly #simulation: Simulation;
  readonly #objective: Objective;
  readonly #start: Pose;
  readonly #shortest: Path;
  readonly #trajectory: Point[];
  readonly #earlierCollisions: number;
  #yaw: number;
  #turned = 0;

  constructor(simulation: Simulation, objective: Objective, shortest: Path) {
    const { pose, collisions } = simulation;
    this.#simulation = simulation;
    this.#objective = objective;
    this.#start = pose;
    this.#shortest = shortest;
    this.#trajectory = [pose];
    this.#earlierCollisions = collisions;
    this.#yaw = pose.yaw;
  }

  tick(): void {
    const { pose } = this.#simulation;
    this.#turned += Math.abs(wrapAngle(pose.yaw - this.#yaw));
    this.#yaw = pose.yaw;
    const hasMoved = distance(this.#trajectory.at(-1)!, pose) >= TRAJECTORY_SPACING;
    if (hasMoved && this.#trajectory.length < MOST_POINTS) this.#trajectory.push(pose);
  }

  /** The attempt so far. */
  record() {
    const { pose, collisions } = this.#simulation;
    const hasMoved = distance(this.#trajectory.at(-1)!, pose) > 0;
    const trajectory = hasMoved ? [...this.#trajectory, pose] : this.#trajectory;
    let [last, least] = [pathLength(this.#shortest), Infinity];
    trajectory.forEach((point, i) => {
      const metres = this.#objective.shortest.metresFrom(point);
      // Beyond the edge of the world's plan, the way back is the way that it came.
      last = Number.isFinite(metres) ? metres : last + distance(trajectory[i - 1]!, point);
      least = Math.min(least, last);
    });
    return {
      start: this.#start,
      shortest: pathLength(this.#shortest),
      shortest_path: pairs(this.#shortest),
      trajectory: pairs(trajectory),
      turned: degrees(this.#turned),
      collisions: collisions - this.#earlierCollisions,
      final_distance: last,
      least_distance: least,
    };
  }

  evidence() {
    const { pose, world, scene, doors } = this.#simulation;
    const objective = this.#objective;
    const shortest = objective.shortest.pathFrom(pose);
    const path = objective.easyPathFrom(pose) ?? shortest ?? [];
    const piece = objective.pieceAt(path.at(-1) ?? pose);
    const { x, y } = piece ?? path.at(-1) ?? pose;
    const [door] = doors
      .filter((it) => it.state !== 'open' && it.distanceTo(pose) < DOOR_IN_QUESTION)
      .sort((a, b) => a.distanceTo(pose) - b.distanceTo(pose));
    return {
      pose,
      distance: shortest && pathLength(shortest),
      target: { x, y, label: piece ? labelOf(piece) : null },
      path: pairs(path),
      corners: cornersOf(path).map((corner) => ({
        ...corner,
        landmark: landmarkAt(world, scene, corner, pose),
      })),
      door: door ? (door.door.locked ? 'locked' : 'shut') : null,
    };
  }

  /** Three bytes a pixel of `FULL_LENS`: the goal, from in front where there is room. */
  photograph(): Uint8Array {
    const { ground } = this.#objective;
    const end = this.#shortest.at(-1)!;
    const piece = this.#objective.pieceAt(end);
    if (!piece) {
      const yaw = headingTo(this.#shortest.at(-2)!, end);
      return ground.scene.colour(cameraOn({ ...end, yaw }, 0, FULL_LENS));
    }
    const merit = (spot: Point): number =>
      Math.cos(headingTo(piece, spot) - piece.yaw) + distance(piece, spot);
    const near = ground
      .viewPointsOf(piece)
      .map((cell) => cellCentre(ground.lattice, cell))
      .reduce((best, spot) => (merit(spot) > merit(best) ? spot : best));
    const yaw = headingTo(near, piece);
    const spot = PHOTO_STEPS.map((back) => ({
      x: near.x - back * Math.cos(yaw),
      y: near.y - back * Math.sin(yaw),
    })).find((it) => ground.clearanceAt(it) > 0.1 && ground.scene.shows(piece, it));
    return ground.scene.colour(cameraOn({ ...(spot ?? near), yaw }, 0, FULL_LENS));
  }
}

const pairs = (path: Path): number[][] => path.map(({ x, y }) => [x, y]);
