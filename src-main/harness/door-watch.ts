import { cellsWithin } from '../geometry/grid.ts';
import { advance, distance, distanceToSegment, type Point } from '../geometry/pose.ts';
import type { Door } from '../memory/doors.ts';
import type { Memory } from '../memory/memory.ts';
import { findDoorways } from '../perception/doorways.ts';
import { locateThreshold, widthOf } from '../perception/locate.ts';
import { MAPPING_RANGE } from '../perception/mapping.ts';
import type { Terrain } from '../perception/terrain.ts';
import { cellsOfDoor, middleOf, type Threshold } from '../perception/thresholds.ts';
import type { DepthView } from '../robot/robot.ts';

const SAME_DOOR = 0.5;
/** How near the robot must be for a doorway's state to be worth storing. */
const STATE_RANGE = 4.5;
/** A line drawn on the map, or through a gap in it, may be this far from the door itself. */
const DRAWN_DEPTH = 0.28;

/** Keeps a floor's doors up to date from what a robot sees, and tells its terrain where they are. */
export class DoorWatch {
  /** Rises whenever a door is added, removed or measured better, by anybody. */
  revision = 0;
  /** Of any status. */
  #stored: Door[] = [];
  /** Those that count as doors. */
  #doors: (Door & Threshold)[] = [];
  #barred: readonly string[] = [];
  /** As this robot last saw them. */
  readonly #states = new Map<string, Door['state']>();
  #changesRead = -1;
  readonly #memory: Memory;
  readonly #floorId: string;
  readonly #terrain: Terrain;

  constructor(memory: Memory, floorId: string, terrain: Terrain) {
    this.#memory = memory;
    this.#floorId = floorId;
    this.#terrain = terrain;
    this.catchUp();
  }

  /** Takes in what operators and other robots have done to the floor's doors. */
  catchUp(): void {
    if (this.#changesRead === this.#memory.changes('doors')) return;
    this.#changesRead = this.#memory.changes('doors');
    const outline = (): string =>
      JSON.stringify(this.#doors.map(({ id, from, to, status }) => [id, from, to, status]));
    const before = outline();
    this.#stored = this.#memory.doors.onFloor(this.#floorId);
    this.#doors = this.#stored
      .filter(({ status }) => status === 'marked' || status === 'detected')
      .map(withDepth);
    if (outline() === before) return;
    this.#terrain.carveDoors(this.#doors.filter(({ status }) => status === 'marked'));
    this.bar(this.#barred);
    this.revision++;
  }

  /** Paths may cross every door but these. */
  bar(ids: readonly string[]): void {
    this.#barred = ids;
    const barred = this.#doors.filter(({ id }) => ids.includes(id));
    // A drawn door may take in its frame, which must count again once there is a way past it.
    const isPlain = ({ id, status }: Door): boolean =>
      status === 'marked' && this.#states.get(id) === 'open';
    this.#terrain.layDoors(this.#doors.filter((door) => !barred.includes(door) && !isPlain(door)));
    this.#terrain.lay('barred', (lattice) => barred.flatMap((door) => cellsOfDoor(lattice, door)));
  }

  stateOf(door: Door): ReturnType<Terrain['doorState']> {
    return this.#terrain.doorState(withDepth(door));
  }

  /** The doors that this robot has seen to be closed, and that somebody might open. */
  closed(): Door[] {
    return this.#doors.filter(
      (door) => !this.#barred.includes(door.id) && this.stateOf(door) === 'closed',
    );
  }

  note(view: DepthView): void {
    const eye = view.transform.translation;
    for (const { kind, box } of view.detections) {
      const threshold = kind === 'door' ? locateThreshold(view, box) : null;
      if (threshold && distance(eye, middleOf(threshold)) < MAPPING_RANGE)
        this.#detected(threshold);
    }
  }

  noteStates(robot: Point): void {
    for (const door of this.#doors) {
      if (distance(robot, middleOf(door)) > STATE_RANGE) continue;
      const state = this.stateOf(door);
      // Only news is stored, or two robots that see it differently would overwrite each other without end.
      if (state === 'unseen' || state === this.#states.get(door.id)) continue;
      this.#states.set(door.id, state);
      this.#memory.doors.update(door.id, { state });
      if (door.status === 'marked') this.bar(this.#barred);
    }
  }

  /** Suggests a door to the operator, if what blocks the way at a spot fills a doorway of the map. */
  async noteBlockage(spot: Point): Promise<void> {
    if (!this.#terrain.hasPublishedMap) return;
    const bare = await this.#terrain.unobstructedCosts();
    for (const doorway of findDoorways(bare, cellsWithin(bare.lattice, spot, 0.8))) {
      const edge = (side: number): Point =>
        advance(doorway, doorway.heading + (side * Math.PI) / 2, bare.clearanceAt(doorway));
      const threshold = { from: edge(1), to: edge(-1) };
      const isShut = this.#terrain.doorState({ ...threshold, depth: DRAWN_DEPTH }) === 'closed';
      if (!isShut || widthOf(threshold) < 0.5 || this.#storedAt(threshold)) continue;
      this.#memory.doors.add(this.#floorId, { ...threshold, status: 'suggested', state: 'closed' });
      this.catchUp();
    }
  }

  #storedAt(threshold: Threshold): Door | undefined {
    const near = this.#stored.filter(
      ({ from, to }) => distanceToSegment(middleOf(threshold), from, to) < SAME_DOOR,
    );
    return near.find(({ status }) => status !== 'removed') ?? near[0];
  }

  #detected(threshold: Threshold): void {
    this.catchUp();
    const known = this.#storedAt(threshold);
    if (known?.status === 'marked' || known?.status === 'removed') return;
    // A door is often seen only in part, so the widest measurement is the truest.
    if (known?.status === 'detected' && widthOf(threshold) < widthOf(known) + 0.05) return;
    const door = { ...threshold, status: 'detected', state: 'closed' } as const;
    if (known) this.#memory.doors.update(known.id, door);
    else this.#memory.doors.add(this.#floorId, door);
    if (known) this.#states.delete(known.id);
    this.catchUp();
  }
}

const withDepth = (door: Door): Door & Threshold =>
  door.status === 'detected' ? door : { ...door, depth: DRAWN_DEPTH };
