import type { Door } from '../api/records.ts';
import { between, distance, distanceToSegment, type Point } from '../geometry/pose.ts';
import type { Doors } from '../memory/doors.ts';
import { locateThreshold, widthOf } from '../perception/locate.ts';
import { MAPPING_RANGE } from '../perception/mapping.ts';
import type { Terrain, Threshold } from '../perception/terrain.ts';
import type { DepthView } from '../robot/robot.ts';

const SAME_DOOR = 0.5;
/** How near the robot must be for a doorway's state to be worth storing. */
const STATE_RANGE = 4.5;

export const middleOf = ({ from, to }: Threshold): Point => between(from, to, 0.5);

/** Keeps a floor's doors up to date from what a robot sees, and tells its terrain where they are. */
export class DoorWatch {
  /** Rises whenever a door is found or measured better. */
  revision = 0;
  #doors: Door[];
  #barred: readonly string[] = [];
  readonly #store: Doors;
  readonly #floorId: string;
  readonly #terrain: Terrain;

  constructor(store: Doors, floorId: string, terrain: Terrain) {
    this.#store = store;
    this.#floorId = floorId;
    this.#terrain = terrain;
    this.#doors = store.onFloor(floorId);
    this.bar([]);
  }

  /** Paths may cross every door but these. */
  bar(ids: readonly string[]): void {
    this.#barred = ids;
    this.#terrain.setDoorways({
      passable: this.#doors.filter(({ id }) => !ids.includes(id)),
      barred: this.#doors.filter(({ id }) => ids.includes(id)),
    });
  }

  /** The doors that this robot has seen to be closed, and that somebody might open. */
  closed(): Door[] {
    return this.#doors.filter(
      (door) => !this.#barred.includes(door.id) && this.#terrain.doorState(door) === 'closed',
    );
  }

  note(view: DepthView): void {
    const eye = view.transform.translation;
    for (const { kind, box } of view.detections) {
      const threshold = kind === 'door' ? locateThreshold(view, box) : null;
      if (threshold && distance(eye, middleOf(threshold)) < MAPPING_RANGE) this.#found(threshold);
    }
  }

  noteStates(robot: Point): void {
    for (const door of this.#doors) {
      if (distance(robot, middleOf(door)) > STATE_RANGE) continue;
      const state = this.#terrain.doorState(door);
      if (state === 'unseen' || state === door.state) continue;
      door.state = state;
      this.#store.update(door.id, door);
    }
  }

  #found(threshold: Threshold): void {
    const known = this.#doors.find(
      ({ from, to }) => distanceToSegment(middleOf(threshold), from, to) < SAME_DOOR,
    );
    // A door is often seen only in part, so the widest measurement is the truest.
    if (known && widthOf(threshold) < widthOf(known) + 0.05) return;
    const door = { ...threshold, state: 'closed' as const };
    if (known) this.#store.update(known.id, door);
    else this.#store.add(this.#floorId, door);
    this.#doors = this.#store.onFloor(this.#floorId);
    this.bar(this.#barred);
    this.revision++;
  }
}
