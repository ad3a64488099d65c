import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import type { Door as DoorRecord } from '../api/records.ts';
import { distance, distanceToSegment, fromFrame } from '../geometry/pose.ts';
import type { Fleet } from '../harness/fleet/fleet.ts';
import type { Member } from '../harness/fleet/member.ts';
import { found } from '../memory/database.ts';
import type { Door } from '../memory/doors.ts';
import type { Memory } from '../memory/memory.ts';
import type { DoorMode } from '../robot/rosbridge/messages/status.ts';
import type { RosbridgeRobot } from '../robot/rosbridge/rosbridge-robot.ts';
import type { HelpQueue } from './queue.ts';

const WIDTH = { least: 0.3, most: 6 };
/** A door that a simulator declares this near to ours is ours. */
const SAME_DOOR = 0.5;
/** Seconds of the robot's time. */
const OPENING = { patience: 10, glance: 0.25 };
/** A door that we opened is given back after this long with no robot this near. */
const HOLD = { ms: 20_000, metres: 2.5, checkMs: 1000 };

/** What operators do with doors: mark them, and open those that speak Open-RMF's topics. */
export class DoorControl {
  readonly #memory: Memory;
  readonly #fleet: Fleet;
  readonly #help: HelpQueue;
  readonly #closing: AbortSignal;
  /** For each door that we hold open, when it was last needed. */
  readonly #held = new Map<string, number>();
  readonly #timer = setInterval(() => this.#giveBack(HOLD.ms), HOLD.checkMs).unref();

  constructor(memory: Memory, fleet: Fleet, help: HelpQueue, closing: AbortSignal) {
    this.#memory = memory;
    this.#fleet = fleet;
    this.#help = help;
    this.#closing = closing;
  }

  list(): DoorRecord[] {
    return this.#memory.doors.list().flatMap((door) => this.#describe(door) ?? []);
  }

  mark({ floor, ...door }: ValidInput<'doors.create'>): DoorRecord {
    const width = distance(door.from, door.to);
    if (width < WIDTH.least || width > WIDTH.most) {
      const range = `${WIDTH.least} to ${WIDTH.most} m`;
      throw new Refusal(
        'invalid_input',
        `A door is ${range} wide; this one would be ${width.toFixed(2)} m.`,
      );
    }
    const { doors, floors } = this.#memory;
    return this.#get(
      doors.add(floors.named(floor).id, { ...door, status: 'marked', state: 'unknown' }).id,
    );
  }

  update({ id, ...changes }: ValidInput<'doors.update'>): DoorRecord {
    this.#memory.doors.update(this.#get(id).id, { ...changes, status: 'marked' });
    return this.#get(id);
  }

  remove(id: string): void {
    this.#memory.doors.update(this.#get(id).id, { status: 'removed' });
  }

  rmfNames(floorId: string): string[] {
    return [
      ...new Set(this.#robotsOn(floorId).flatMap(({ doors }) => [...doors.modes.keys()])),
    ].sort();
  }

  noteMode({ floorId }: Member, name: string, mode: DoorMode): void {
    if (floorId === null || (mode !== 'open' && mode !== 'closed')) return;
    for (const door of this.#memory.doors.onFloor(floorId)) {
      if (door.state !== mode && this.#rmfNameOf(door) === name)
        this.#memory.doors.update(door.id, { state: mode });
    }
  }

  async open({ id, author }: ValidInput<'doors.open'>): Promise<DoorRecord> {
    const door = this.#memory.doors.get(this.#get(id).id);
    const { name, robots } = this.#reach(door);
    const [witness] = robots;
    if (!name || !witness) {
      throw new Refusal(
        'unavailable',
        'No connected robot hears this door on the Open-RMF door topics.',
      );
    }
    for (const robot of robots) robot.doors.request(name, 'open', robot.now);
    this.#held.set(id, performance.now());

    const deadline = witness.now + OPENING.patience;
    while (witness.doors.modes.get(name) !== 'open') {
      if (witness.now >= deadline) {
        throw new Refusal(
          'unavailable',
          `The door did not open within ${OPENING.patience} s. It may be locked.`,
        );
      }
      await witness.wait(OPENING.glance, this.#closing);
    }
    const waiting = this.#help.open().find(({ doorId }) => doorId === id);
    if (waiting) this.#help.answer({ id: waiting.id, text: '', opened: true, author });
    return this.#get(id);
  }

  close(): void {
    clearInterval(this.#timer);
    this.#giveBack(0);
  }

  /** Open-RMF keeps a door open for as long as any requester has not let go of it. */
  #giveBack(afterMs: number): void {
    for (const [id, neededAt] of this.#held) {
      const door = this.#memory.doors.get(id);
      const isNear = ({ floorId, pose }: Member): boolean =>
        floorId === door.floorId &&
        pose !== null &&
        distanceToSegment(pose, door.from, door.to) < HOLD.metres;
      const { name, robots } = this.#reach(door);
      if (this.#fleet.all().some(isNear)) this.#held.set(id, performance.now());
      else if (name && robots.length > 0 && performance.now() - neededAt >= afterMs) {
        for (const robot of robots) robot.doors.request(name, 'closed', robot.now);
        this.#held.delete(id);
      }
    }
  }

  #get(id: string): DoorRecord {
    return found(this.#describe(this.#memory.doors.get(id)), `door ${id}`);
  }

  #describe(door: Door): DoorRecord | undefined {
    const { id, floor, name, from, to, status, state, seenAt } = door;
    if (status === 'removed') return undefined;
    const { name: rmfName, robots } = this.#reach(door);
    return {
      id,
      floor,
      name,
      from,
      to,
      status,
      state,
      seenAt,
      rmfName,
      canOpen: robots.length > 0,
    };
  }

  #reach(door: Door): { name: string | null; robots: RosbridgeRobot[] } {
    const name = this.#rmfNameOf(door);
    return {
      name,
      robots: this.#robotsOn(door.floorId).filter(({ doors }) => name && doors.canOpen(name)),
    };
  }

  /** Open-RMF's messages do not say where a door is. The operator does, or a simulator. */
  #rmfNameOf({ rmfName, floorId, from, to }: Door): string | null {
    if (rmfName !== null) return rmfName;
    for (const { discovery, whereabouts } of this.#robotsOn(floorId)) {
      const declared = discovery.declared?.doors.find(
        (middle) =>
          distanceToSegment(fromFrame(whereabouts.placement, middle), from, to) < SAME_DOOR,
      );
      if (declared) return declared.name;
    }
    return null;
  }

  #robotsOn(floorId: string): RosbridgeRobot[] {
    return this.#fleet
      .all()
      .flatMap((member) => (member.floorId === floorId ? (member.robot ?? []) : []));
  }
}
