import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Robot as RobotRecord } from '../../api/records.ts';
import { digestOf, prepare } from '../../geometry/digest.ts';
import type { Grid } from '../../geometry/grid.ts';
import { continues } from '../../geometry/map-agreement.ts';
import { ORIGIN, poseFromFrame, poseIntoFrame, type Pose } from '../../geometry/pose.ts';
import { poseOf } from '../../geometry/transform.ts';
import { placed, type Localisation } from '../../memory/alignments.ts';
import type { PersistentFrame } from '../../memory/floors.ts';
import type { Memory } from '../../memory/memory.ts';
import type { Recognised, Recognition } from '../../remap/recognition.ts';
import { absolute } from '../../robot/rosbridge/names.ts';
import type { RosbridgeRobot } from '../../robot/rosbridge/rosbridge-robot.ts';
import { Storeys } from './storeys.ts';

/** How long a new connection waits for these before it goes online without them. */
const PATIENCE_MS = { map: 8000, matching: 20_000, pose: 1500 };
/** A growing map that was too small to place is tried again once it is this much larger. */
const REMATCH_GROWTH = 1.2;

interface Parts {
  memory: Memory;
  recognition: Recognition;
  robotName: string;
  onChange: () => void;
}

/** Works out, for one connection, which floor a robot is on and whether its pose there can be trusted. */
export class Localiser {
  /** The same object for as long as it holds. The robot may still not know where on the floor it is. */
  localisation: Localisation | null = null;
  alignmentId: string | null = null;
  readonly #robot: RosbridgeRobot;
  readonly #parts: Parts;
  readonly #frame: PersistentFrame | null;
  readonly #storeys: Storeys | null = null;
  #map: Grid | null = null;
  /** The newest map that has come, until it has been taken in. Those between are passed over. */
  #arrived: { map: Grid; isPatch: boolean } | null = null;
  #isGrowing: boolean;
  #fault: string | null = null;
  /** The TF frame that an operator has pinned to the floor. */
  #pinned: string | null = null;
  /** The map whose floor is being looked for. */
  #matching: Grid | null = null;
  /** Square metres of a growing map at which to look again; never, once it has been placed. */
  #rematchAt = Infinity;
  #alignmentsRead = -1;

  constructor(robot: RosbridgeRobot, parts: Parts) {
    const { profile, declared } = robot.discovery;
    this.#robot = robot;
    this.#parts = parts;
    this.#isGrowing = profile.mapGrows;
    this.#frame = declared?.frame_id ? { id: declared.frame_id, name: declared.frame_name } : null;
    if (!profile.map && this.#frame) {
      if (robot.climb > 0) this.#storeys = new Storeys(parts.memory, this.#frame);
      else this.#hold(parts.recognition.byFrame(this.#frame));
    }
    robot.watchMap((map, isPatch) => {
      const isTaking = this.#arrived !== null;
      this.#arrived = { map, isPatch: isPatch && (this.#arrived?.isPatch ?? true) };
      if (!isTaking) void this.#takeArrivals();
    });
  }

  /** Resolves once the robot is localised, or has had time enough to be. */
  async settle(): Promise<void> {
    const until = async (isDone: () => boolean, patience: number): Promise<void> => {
      const deadline = performance.now() + patience;
      while (!isDone() && performance.now() < deadline && !this.#robot.lost.aborted) await sleep(5);
    };
    await until(() => !this.#robot.discovery.profile.map || this.#map !== null, PATIENCE_MS.map);
    await until(() => !this.#matching, PATIENCE_MS.matching);
    this.followStoreys();
    await until(() => this.problem === null, PATIENCE_MS.pose);
  }

  /** Why the robot is not localised; null if it is. */
  get problem(): string | null {
    const { root } = this.#robot.whereabouts;
    const { profile } = this.#robot.discovery;
    if (!root)
      return `The robot is not saying where it is: no transform from ${profile.odomFrame} to ${profile.baseFrame}.`;
    if (this.localisation) {
      const isKnown = this.#pinned === null ? root.kind === 'map' : root.frame === this.#pinned;
      return isKnown ? null : 'The robot is not localised. Set its pose on the map.';
    }
    if (this.alignmentId)
      return "The robot is not localised: its map may be a stored floor's, and waits for an operator to align it.";
    if (this.#matching)
      return "The robot is not localised yet: its map is being matched with the stored floors'.";
    const cause = profile.map
      ? `No map has come on ${absolute(profile, profile.map)}`
      : 'The robot publishes no map';
    return this.#fault ?? `${cause}, so it is not localised. Set its pose on a floor.`;
  }

  get poseSetBy(): NonNullable<RobotRecord['poseSetBy']> {
    const hasLocaliser = this.#robot.discovery.profile.initialPose !== null && this.#map !== null;
    return hasLocaliser ? 'initialpose' : 'odometry';
  }

  /** Whether the robot changes floors under its own power, in one frame. */
  get climbs(): boolean {
    return this.#storeys !== null && this.#pinned === null;
  }

  /** Called with each pose. */
  followStoreys(): void {
    const { root, own } = this.#robot.whereabouts;
    const storey = this.climbs && root && this.#storeys?.follow(own.translation);
    if (storey) this.#hold(storey);
  }

  /** Takes in what an operator has decided about the robot's alignment. */
  catchUp(): void {
    const { memory } = this.#parts;
    if (!this.alignmentId || this.#alignmentsRead === memory.changes('alignments')) return;
    this.#alignmentsRead = memory.changes('alignments');
    const { status, floorId, mapVersion, transform } =
      memory.alignments.find(this.alignmentId) ?? {};
    if (status === 'accepted') this.#rematchAt = Infinity;
    if (!status) this.alignmentId = null;
    this.#hold(
      status === 'accepted' && floorId && mapVersion && transform
        ? { floorId, mapVersion, transform }
        : null,
    );
  }

  setPose(pose: Pose, floorName: string | undefined): void {
    const { whereabouts } = this.#robot;
    const { floors } = this.#parts.memory;
    const present = this.localisation?.floorId;
    if (this.poseSetBy === 'initialpose') {
      if (!present) throw new Refusal('conflict', this.problem ?? '');
      if (floorName !== undefined && floors.named(floorName).id !== present) {
        throw new Refusal(
          'conflict',
          `The robot's map is not that of ${floorName}. Load that map on the robot first.`,
        );
      }
      this.#robot.setInitialPose(pose);
      return;
    }
    if (!whereabouts.root) throw new Refusal('unavailable', this.problem ?? '');
    const floorId = floorName === undefined ? present : floors.ensure(floorName).id;
    if (!floorId) throw new Refusal('invalid_input', 'floor: name the floor that the robot is on');
    this.#pinned = whereabouts.root.frame;
    this.alignmentId = this.#matching = null;
    this.#hold({
      ...floors.mapOf(floorId),
      transform: poseFromFrame(pose, poseIntoFrame(poseOf(whereabouts.own), ORIGIN)),
    });
  }

  #hold(localisation: Localisation | null): void {
    if (isDeepStrictEqual(localisation, this.localisation)) return;
    this.localisation = localisation;
    this.#robot.whereabouts.placement = localisation?.transform ?? ORIGIN;
  }

  async #takeArrivals(): Promise<void> {
    while (this.#arrived) {
      const arrival = this.#arrived;
      await this.#reporting(this.#takeMap(arrival.map, arrival.isPatch));
      if (this.#arrived === arrival) this.#arrived = null;
    }
  }

  async #reporting(work: Promise<void>): Promise<void> {
    await work.catch((error: unknown) => {
      this.#fault = `The robot's map could not be stored: ${messageOf(error)}`;
    });
    if (!this.#robot.lost.aborted) this.#parts.onChange();
  }

  /** Does not wait for a match, which takes seconds and may be overtaken by another map. */
  async #takeMap(map: Grid, isPatch: boolean): Promise<void> {
    await prepare(map);
    if (this.#robot.lost.aborted) return;
    const last = this.#map;
    this.#map = map;
    const isSameFloor =
      last &&
      !this.#fault &&
      (isPatch || continues(last, map, this.#isGrowing ? 'loosely' : 'strictly'));
    if (!isSameFloor) {
      // Another map altogether, as after a lift ride. Until its floor is found, the robot is nowhere.
      this.#pinned = this.alignmentId = this.#fault = null;
      this.#hold(null);
      void this.#reporting(this.#recognise(map));
    } else if (!this.localisation) {
      if (!this.#matching && digestOf(map).knownArea > this.#rematchAt)
        void this.#reporting(this.#recognise(map));
    } else if (this.#pinned === null) {
      await this.#store(map, last, this.localisation);
    }
  }

  async #recognise(map: Grid): Promise<void> {
    const { recognition, robotName: source, onChange } = this.#parts;
    this.#matching = map;
    onChange();
    let recognised: Recognised;
    try {
      recognised = await recognition.byMap(map, {
        source,
        frame: this.#frame,
        isGrowing: this.#isGrowing,
      });
      if (this.#matching !== map || this.#robot.lost.aborted) return;
    } finally {
      if (this.#matching === map) this.#matching = null;
    }
    this.#rematchAt = this.#isGrowing ? REMATCH_GROWTH * digestOf(map).knownArea : Infinity;
    this.#alignmentsRead = -1;
    this.alignmentId = 'alignmentId' in recognised ? recognised.alignmentId : null;
    if ('alignmentId' in recognised) this.catchUp();
    else this.#hold(recognised);
    if (this.#isGrowing && this.localisation) await this.#store(map, map, this.localisation);
  }

  async #store(map: Grid, last: Grid, localisation: Localisation): Promise<void> {
    const { maps } = this.#parts.memory;
    const onFloor = placed(map, localisation.transform);
    if (this.#isGrowing) {
      // A finished map of the floor is not spoilt by one that is half made.
      if (!maps.isPublished(localisation)) await maps.grow(localisation, onFloor);
      return;
    }
    this.#isGrowing = digestOf(map).knownArea > digestOf(last).knownArea + 1;
    if (this.#isGrowing) await maps.grow(localisation, onFloor);
    else maps.publish(localisation, onFloor);
  }
}
