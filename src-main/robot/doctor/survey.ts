import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { CameraProfile } from '../../api/profile.ts';
import { calibration, imageSource, type Calibration } from '../rosbridge/cameras.ts';
import type { Connection, Source } from '../rosbridge/connection.ts';
import type { Discovery } from '../rosbridge/discovery.ts';
import { isListenedTo } from '../rosbridge/discovery/listing.ts';
import { detectionArray, type Detections } from '../rosbridge/messages/detections.ts';
import { Header, source } from '../rosbridge/messages/fields.ts';
import type { Image } from '../rosbridge/messages/images.ts';
import { laserScan, type LaserScan } from '../rosbridge/messages/space.ts';
import { batteryState, doorState, type Battery } from '../rosbridge/messages/status.ts';
import { absolute } from '../rosbridge/names.ts';
import { within } from '../rosbridge/patience.ts';
import { Whereabouts } from '../rosbridge/whereabouts.ts';

/** Long enough to time poses and pings, and the longest that a silent topic is waited for. */
const LISTEN_MS = { least: 500, most: 3000 };
const MAP_SERVICE_AFTER_MS = 1500;
const POLL_MS = 10;
/** Only the first of a heavy topic's messages is wanted. */
const ONCE_MS = 10_000;

/** Unlike the console's own reading of a map, this takes one that is too large or malformed. */
const AnyMap = z.looseObject({
  header: Header,
  info: z.looseObject({ width: z.number(), height: z.number() }),
});
const anyMap = source('nav_msgs/OccupancyGrid', 'cbor', AnyMap);
const moveBaseStatus = source('actionlib_msgs/GoalStatusArray', 'json', z.unknown());

/** A topic that was listened to. Times are by `performance.now()`. */
export interface Tap<T> {
  topic: string;
  message: T | null;
  askedAt: number;
  heardAt: number;
}

export interface LensTaps {
  image: Tap<Image>;
  info: Tap<Calibration> | null;
}

export interface CameraTaps {
  name: string;
  colour: LensTaps;
  depth: LensTaps | null;
  detections: Tap<Detections> | null;
}

/** Listens to all that a profile names. It subscribes and asks, and does nothing else. */
export class Survey {
  readonly discovery: Discovery;
  readonly whereabouts: Whereabouts;
  readonly poses: { stamp: number; at: number }[] = [];
  /** In seconds. */
  readonly roundTrips: number[] = [];
  readonly map: Tap<z.infer<typeof AnyMap>> | null;
  readonly scan: Tap<LaserScan> | null;
  readonly battery: Tap<Battery | null> | null;
  readonly moveBase: Tap<unknown> | null;
  readonly doorStates: Tap<unknown> | null;
  readonly doors = new Set<string>();
  readonly cameras: CameraTaps[];
  isMapFromService = false;
  isVelocityHeard: boolean | null = null;
  /** Whether a long message was still on its way at the end. */
  isCongested = false;
  readonly #taps: Tap<unknown>[] = [];
  readonly #control: Connection;
  readonly #bulk: Connection;

  constructor(control: Connection, bulk: Connection, discovery: Discovery) {
    const { profile } = discovery;
    this.discovery = discovery;
    this.#control = control;
    this.#bulk = bulk;
    this.whereabouts = new Whereabouts(control, profile, () =>
      this.poses.push({ stamp: this.whereabouts.now, at: performance.now() }),
    );
    const hasMoveBase = profile.ros === 1 && profile.navigation !== null;
    this.scan = this.#named(control, laserScan, profile.scan);
    this.battery = this.#named(control, batteryState, profile.battery);
    this.moveBase = this.#named(
      control,
      moveBaseStatus,
      hasMoveBase ? `${profile.navigation}/status` : null,
    );
    // A simulator has the topic even in a world with no doors.
    const doorStates = discovery.declared?.doors.length === 0 ? null : profile.doorStates;
    this.doorStates = this.#named(control, doorState, doorStates, ({ name }) =>
      this.doors.add(name),
    );
    this.map = this.#named(bulk, anyMap, profile.map);
    this.cameras = profile.cameras.map((camera) => this.#tapCamera(camera));
  }

  /** Until everything has been heard, or has had its time. Resolves by `deadline` in any case. */
  async listen(deadline: number): Promise<void> {
    const [control, bulk] = [this.#control, this.#bulk];
    const { profile, offered, mapService } = this.discovery;
    const velocity = profile.velocity && absolute(profile, profile.velocity);
    const asking = velocity ? isListenedTo(control, offered, velocity) : null;
    let listened = 0;
    let lag = control.lag;
    // Counted in turns, so that a console that was itself held up blames no robot.
    for (; performance.now() < deadline && !control.lost.aborted; listened += POLL_MS) {
      await sleep(POLL_MS);
      // The lag falls to the round trip whenever a ping is answered.
      if (control.lag < lag) this.roundTrips.push(control.lag);
      lag = control.lag;
      if (listened === MAP_SERVICE_AFTER_MS && mapService) void this.#askForMap(mapService);
      if (listened >= LISTEN_MS.least && this.#isComplete) break;
      if (listened >= LISTEN_MS.most && !bulk.isReceiving) break;
    }
    this.isCongested = bulk.isReceiving;
    this.isVelocityHeard = await within(POLL_MS, Promise.resolve(asking));
  }

  /** The robot's seconds to one of ours: 1 on hardware, and 0 while a simulator is held. */
  get clockRate(): number {
    const [first, last] = [this.poses[0], this.poses.at(-1)];
    return first && last && last.at > first.at
      ? (1000 * (last.stamp - first.stamp)) / (last.at - first.at)
      : 0;
  }

  /** How many of our seconds a message was behind TF as it came; negative if it was ahead. */
  ageOf({ message, heardAt }: Tap<{ header: { stamp: number } }>): number | null {
    const pose = this.poses.findLast(({ at }) => at <= heardAt) ?? this.poses[0];
    if (!message || !pose) return null;
    const now = pose.stamp + (this.clockRate * (heardAt - pose.at)) / 1000;
    return (now - message.header.stamp) / Math.max(1, this.clockRate);
  }

  get #isComplete(): boolean {
    const { profile, declared } = this.discovery;
    const { root } = this.whereabouts;
    return (
      this.roundTrips.length > 0 &&
      this.poses.length >= (declared?.lockstep ? 1 : 3) &&
      (root?.kind === 'map' || profile.map === null) &&
      this.#taps.every(({ heardAt }) => Number.isFinite(heardAt))
    );
  }

  async #askForMap(service: string): Promise<void> {
    const { map } = this;
    if (!map || map.message || this.#bulk.isReceiving) return;
    const reply = await this.#bulk.call(service, {}, z.object({ map: AnyMap })).catch(() => null);
    if (!reply || Number.isFinite(map.heardAt)) return;
    Object.assign(map, { message: reply.map, heardAt: performance.now() });
    this.isMapFromService = true;
  }

  #tapCamera(camera: CameraProfile): CameraTaps {
    const lens = (name: string, info: string | null): LensTaps => ({
      image: this.#tap(this.#bulk, imageSource(this.discovery, name)),
      info: this.#named(this.#control, (topic) => calibration(topic, name), info),
    });
    return {
      name: camera.name,
      colour: lens(camera.colour, camera.colourInfo),
      depth: camera.depth ? lens(camera.depth, camera.depthInfo) : null,
      detections: this.#named(this.#control, detectionArray, camera.detections),
    };
  }

  #named<T>(
    connection: Connection,
    sourceOf: (topic: string) => Source<T>,
    name: string | null,
    onEach?: (message: T) => void,
  ): Tap<T> | null {
    if (name === null) return null;
    return this.#tap(connection, sourceOf(absolute(this.discovery.profile, name)), onEach);
  }

  /** Keeps a topic's first message, and goes on listening only for `onEach`. */
  #tap<T>(connection: Connection, source: Source<T>, onEach?: (message: T) => void): Tap<T> {
    const askedAt = performance.now();
    const tap: Tap<T> = { topic: source.topic, message: null, askedAt, heardAt: Infinity };
    const take = (message: T): void => {
      Object.assign(tap, { message, heardAt: performance.now() });
      if (onEach) onEach(message);
      else unsubscribe();
    };
    const unsubscribe = connection.subscribe(source, take, onEach ? 0 : ONCE_MS);
    this.#taps.push(tap);
    return tap;
  }
}
