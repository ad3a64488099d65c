import type { Point, Pose } from '../../../src-main/geometry/pose.ts';
import type { Scene } from '../scene/scene.ts';
import type { Solid } from '../scene/solid.ts';
import type { World } from '../worlds/world.ts';
import { MovingDoor } from './doors.ts';

/** A robot, as the site and its other robots know it. */
export interface Occupant {
  readonly pose: Pose;
  readonly body: Solid;
  /** All that it can see and touch. */
  readonly scene: Scene;
  /** Where it will be if it goes on for one tick, and then brakes. */
  wayAhead(): Point[];
  tick(): void;
}

/** What all of a world's robots share. */
export class Site {
  readonly world: World;
  /** With no robots in it. */
  readonly scene: Scene;
  readonly doors: readonly MovingDoor[];
  readonly robots: Occupant[] = [];
  #ticks = 0;

  constructor(world: World, scene: Scene) {
    this.world = world;
    this.scene = scene;
    this.doors = world.doors.map((door) => new MovingDoor(door, scene));
  }

  get ticks(): number {
    return this.#ticks;
  }

  admit(robot: Occupant): void {
    for (const other of this.robots) {
      other.scene.add(robot.body);
      robot.scene.add(other.body);
    }
    this.robots.push(robot);
  }

  tick(): void {
    const poses = this.robots.map(({ pose }) => pose);
    for (const door of this.doors) door.tick(poses);
    for (const robot of this.robots) robot.tick();
    this.#ticks++;
  }
}
