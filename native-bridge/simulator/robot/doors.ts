import {
  between,
  clamp,
  distance,
  distanceToSegment,
  type Point,
} from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import type { Scene } from '../scene/scene.ts';
import type { Door } from '../worlds/world.ts';
import { ticksIn } from './time.ts';

const TRAVEL_TICKS = ticksIn(1.5);
/** A door does not close while a robot's centre is this near to its doorway. */
const HELD_WITHIN = BODY.radius + 0.15;

/** A door of the world, and where it is in its travel. */
export class MovingDoor {
  readonly door: Door;
  readonly #scene: Scene;
  #position: number;
  #target: number;
  #robotWasNear = false;

  constructor(door: Door, scene: Scene) {
    this.door = door;
    this.#scene = scene;
    this.#position = this.#target = door.open ? TRAVEL_TICKS : 0;
    scene.setDoor(door.name, this.openness);
  }

  /** From 0, shut, to 1. */
  get openness(): number {
    return this.#position / TRAVEL_TICKS;
  }

  get state(): 'closed' | 'moving' | 'open' {
    if (this.#position !== this.#target) return 'moving';
    return this.#position === 0 ? 'closed' : 'open';
  }

  /** Starts the door moving, locked or not. */
  move(open: boolean): void {
    this.#target = open ? TRAVEL_TICKS : 0;
  }

  /** Starts the door moving unless its lock forbids it, and says whether it did. */
  request(open: boolean): boolean {
    if (open && this.door.locked) return false;
    this.move(open);
    return true;
  }

  distanceTo(point: Point): number {
    return distanceToSegment(point, this.door.from, this.door.to);
  }

  tick(robots: readonly Point[]): void {
    this.#closeBehind(robots);
    const step = clamp(this.#target - this.#position, -1, 1);
    if (step === 0) return;
    if (step < 0 && robots.some((robot) => this.distanceTo(robot) < HELD_WITHIN)) return;
    this.#position += step;
    this.#scene.setDoor(this.door.name, this.openness);
  }

  #closeBehind(robots: readonly Point[]): void {
    const { from, to, closesBeyond } = this.door;
    if (closesBeyond === undefined) return;
    const isNear = robots.some((robot) => distance(robot, between(from, to, 0.5)) < closesBeyond);
    if (this.#robotWasNear && !isNear) this.move(false);
    this.#robotWasNear = isNear;
  }
}
