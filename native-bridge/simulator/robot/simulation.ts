import { Refusal } from '../../../src-main/api/errors.ts';
import type { Point, Pose } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import type { Scene } from '../scene/scene.ts';
import type { World } from '../worlds/world.ts';
import { MovingDoor } from './doors.ts';
import { alongArc, STILL, withinLimits, type Velocity } from './drive.ts';
import { ticksIn, TICKS_A_SECOND } from './time.ts';

const COMMAND_TIMEOUT_TICKS = ticksIn(0.5);
/** A contact lasts until the robot has drawn this far away, so one long push counts once. */
const CONTACT_RELEASE = 0.005;
const CONTACT_BISECTIONS = 12;

/** The truth about the robot and its world. It knows nothing of ROS or of wall time. */
export class Simulation {
  readonly world: World;
  readonly scene: Scene;
  readonly doors: readonly MovingDoor[];
  #ticks = 0;
  #pose: Pose;
  #velocity = STILL;
  #command = STILL;
  #commandExpiry = 0;
  #collisions = 0;
  #inContact = false;

  constructor(world: World, scene: Scene, start: Pose) {
    this.world = world;
    this.scene = scene;
    this.doors = world.doors.map((door) => new MovingDoor(door, scene));
    this.#pose = start;
  }

  get ticks(): number {
    return this.#ticks;
  }

  /** Seconds since the start. */
  get time(): number {
    return this.#ticks / TICKS_A_SECOND;
  }

  get pose(): Pose {
    return this.#pose;
  }

  /** How the robot really moved in the last tick. */
  get velocity(): Velocity {
    return this.#velocity;
  }

  /** How many times the robot has run into something. */
  get collisions(): number {
    return this.#collisions;
  }

  /** Takes effect on the next tick, and lapses unless it is repeated. */
  drive(velocity: Velocity): void {
    this.#command = withinLimits(velocity);
    this.#commandExpiry = this.#ticks + COMMAND_TIMEOUT_TICKS;
  }

  /** Starts a door moving, as somebody with its key would. */
  setDoorOpen(name: string, open: boolean): void {
    this.doorNamed(name).move(open);
  }

  doorNamed(name: string): MovingDoor {
    const found = this.doors.find(({ door }) => door.name === name);
    if (!found) throw new Refusal('not_found', `There is no door named "${name}".`);
    return found;
  }

  /** Whether the robot has `margin` to spare at a point, or at least no less than it has now. */
  hasRoomAt(point: Point, margin = 0): boolean {
    const wanted = BODY.radius + margin;
    const room = this.scene.clearance(point, wanted);
    return room >= wanted || room >= this.scene.clearance(this.#pose, wanted) - 1e-12;
  }

  tick(): void {
    for (const door of this.doors) door.tick(this.#pose);
    this.#move(this.#ticks < this.#commandExpiry ? this.#command : STILL);
    this.#ticks++;
  }

  #move(command: Velocity): void {
    this.#velocity = command;
    if (command.linear === 0 && command.angular === 0) return;
    const wanted = alongArc(this.#pose, command);
    if (this.hasRoomAt(wanted)) {
      this.#pose = wanted;
      const released = BODY.radius + CONTACT_RELEASE;
      this.#inContact &&= this.scene.clearance(wanted, released) < released;
      return;
    }
    // A round body that is stopped by something can still turn against it.
    const share = this.#shareBeforeContact(command);
    this.#pose = { ...alongArc(this.#pose, command, share), yaw: wanted.yaw };
    this.#velocity = { ...command, linear: command.linear * share };
    if (!this.#inContact) this.#collisions++;
    this.#inContact = true;
  }

  #shareBeforeContact(command: Velocity): number {
    let share = 0;
    for (let halving = 1; halving <= CONTACT_BISECTIONS; halving++) {
      const further = share + 2 ** -halving;
      if (this.hasRoomAt(alongArc(this.#pose, command, further))) share = further;
    }
    return share;
  }
}
