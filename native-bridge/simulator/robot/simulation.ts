import { Refusal } from '../../../src-main/api/errors.ts';
import { distance, type Point, type Pose } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { robotBody } from '../scene/robot-body.ts';
import type { Scene } from '../scene/scene.ts';
import type { Solid } from '../scene/solid.ts';
import type { World } from '../worlds/world.ts';
import { Battery, type Charging } from './battery.ts';
import type { MovingDoor } from './doors.ts';
import {
  alongArc,
  STILL,
  towards,
  withinLimits,
  type Acceleration,
  type Velocity,
} from './drive.ts';
import type { Occupant, Site } from './site.ts';
import { TICK, ticksIn, TICKS_A_SECOND } from './time.ts';

const COMMAND_TIMEOUT_TICKS = ticksIn(0.5);
/** A contact lasts until the robot has drawn this far away, so one long push counts once. */
const CONTACT_RELEASE = 0.005;
const CONTACT_BISECTIONS = 12;
const GAP_BETWEEN_ROBOTS = 0.1;

/** The truth about one robot and its world. It knows nothing of ROS or of wall time. */
export class Simulation implements Occupant {
  readonly site: Site;
  readonly world: World;
  readonly scene: Scene;
  readonly doors: readonly MovingDoor[];
  readonly body: Solid;
  readonly acceleration: Acceleration;
  readonly #battery: Battery;
  #pose: Pose;
  #velocity = STILL;
  #command = STILL;
  #commandExpiry = 0;
  #collisions = 0;
  #inContact = false;

  constructor(site: Site, start: Pose, acceleration: Acceleration) {
    this.site = site;
    this.world = site.world;
    this.scene = site.scene.fork();
    this.doors = site.doors;
    this.body = robotBody(start);
    this.acceleration = acceleration;
    this.#battery = new Battery(site.world);
    this.#pose = start;
    site.admit(this);
  }

  get ticks(): number {
    return this.site.ticks;
  }

  /** Seconds since the start. */
  get time(): number {
    return this.ticks / TICKS_A_SECOND;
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

  /** In percent. */
  get battery(): number {
    return this.#battery.percent;
  }

  set battery(percent: number) {
    if (!(percent >= 0 && percent <= 100)) {
      throw new Refusal('invalid_input', 'The battery must be from 0 to 100 percent.');
    }
    this.#battery.percent = percent;
  }

  get charging(): Charging {
    return this.#battery.stateAt(this.#pose);
  }

  /** Whether it is going too fast to stop in one tick. */
  get isRolling(): boolean {
    return towards(this.#velocity, STILL, this.acceleration).linear !== 0;
  }

  /** Takes effect on the next tick, and lapses unless it is repeated. */
  drive(velocity: Velocity): void {
    this.#command = withinLimits(velocity);
    this.#commandExpiry = this.ticks + COMMAND_TIMEOUT_TICKS;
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

  /** Where the robot would be in each tick, if it obeyed a command for one and then braked. */
  wayAhead(command = this.#velocity): Pose[] {
    const way: Pose[] = [];
    let velocity = towards(this.#velocity, command, this.acceleration);
    do {
      way.push(alongArc(way.at(-1) ?? this.#pose, velocity));
      velocity = towards(velocity, STILL, this.acceleration);
    } while (velocity.linear !== 0);
    return way;
  }

  /** Whether the robot could obey a command, and still stop with `margin` to spare. */
  hasRoomFor(command: Velocity, margin: number): boolean {
    return this.wayAhead(command).every((point) => this.#hasRoomAt(point, margin));
  }

  /** Whether a command would take the robot too near to where another is, or is about to be. */
  wouldCrowdAnother(command: Velocity): boolean {
    const crowds = (spot: Point) => {
      const least = Math.min(2 * BODY.radius + GAP_BETWEEN_ROBOTS, distance(this.#pose, spot));
      return this.wayAhead(command).some((point) => distance(point, spot) < least);
    };
    return this.site.robots.some((other) => other !== this && other.wayAhead().some(crowds));
  }

  tick(): void {
    const command = this.ticks < this.#commandExpiry ? this.#command : STILL;
    this.#move(towards(this.#velocity, command, this.acceleration));
    this.body.moveTo(this.#pose);
    this.#battery.tick(this.#pose, Math.abs(this.#velocity.linear) * TICK);
  }

  /** Whether the robot has `margin` to spare at a point, or at least no less than it has now. */
  #hasRoomAt(point: Point, margin = 0): boolean {
    const wanted = BODY.radius + margin;
    const room = this.scene.clearance(point, wanted);
    return room >= wanted || room >= this.scene.clearance(this.#pose, wanted) - 1e-12;
  }

  #move(command: Velocity): void {
    this.#velocity = command;
    if (command.linear === 0 && command.angular === 0) return;
    const wanted = alongArc(this.#pose, command);
    if (this.#hasRoomAt(wanted)) {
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
      if (this.#hasRoomAt(alongArc(this.#pose, command, further))) share = further;
    }
    return share;
  }
}
