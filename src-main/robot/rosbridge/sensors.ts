import { poseOf, rotate } from '../../geometry/transform.ts';
import {
  NoPicture,
  RobotFault,
  type DepthView,
  type Picture,
  type Readings,
  type Scan,
} from '../robot.ts';
import type { Camera, Lens } from './cameras.ts';
import { DepthStream } from './cameras/depth-stream.ts';
import { Vision } from './cameras/vision.ts';
import type { Connection } from './connection.ts';
import { laserScan, rangesOf, type LaserScan } from './messages/space.ts';
import { within } from './patience.ts';
import { INSTANT, type Whereabouts } from './whereabouts.ts';

const TF_PATIENCE_MS = 5000;
/** How long a robot with no laser may drive without depth. Both must pass: a simulator may be fast. */
const BLIND = { seconds: 2, milliseconds: 2000 };

/**
 * The cameras and the laser. Nothing is subscribed to for longer than something needs it. A robot
 * can do without a camera, but not without the last sensor by which it sees obstacles.
 */
export class Sensors {
  #cameras: Camera[] = [];
  readonly #connection: Connection;
  readonly #scanTopic: string | null;
  readonly #whereabouts: Whereabouts;
  readonly #vision: Vision;

  constructor(connection: Connection, scanTopic: string | null, whereabouts: Whereabouts) {
    this.#connection = connection;
    this.#scanTopic = scanTopic;
    this.#whereabouts = whereabouts;
    this.#vision = new Vision(whereabouts);
  }

  /** Those that are giving pictures, each with its depth lenses that work. */
  get cameras(): (Camera & { depth: Lens[] })[] {
    return this.#cameras
      .filter(({ colour }) => colour.isLive)
      .map((camera) => ({ ...camera, depth: camera.depths.filter(isWorking) }));
  }

  set cameras(cameras: Camera[]) {
    this.#cameras = cameras;
    // A detector's boxes are in the pixels of the colour image, whose size only an image can tell.
    for (const camera of cameras) {
      if (camera.detector && !camera.isDeclared) this.#vision.picture(camera).catch(() => null);
    }
  }

  async picture(name: string): Promise<Picture> {
    const camera = this.#camera(name);
    if (!camera.colour.isLive)
      throw new NoPicture(`No image is coming on ${camera.colour.feed.topic}.`);
    return this.#vision.picture(camera);
  }

  async depth(name: string): Promise<DepthView | null> {
    const shot = await this.#vision.presentDepth(this.#camera(name));
    return shot && this.#vision.inColour(shot);
  }

  async look(): Promise<Readings> {
    const shots = await Promise.all(
      this.#cameras.map((camera) => this.#vision.presentDepth(camera)),
    );
    const views = shots.flatMap((shot) => (shot ? this.#vision.viewsOf(shot) : []));
    if (this.#scanTopic) return { views, scan: await this.#presentScan(this.#scanTopic) };
    if (views.length === 0) this.#refuseBlindness();
    return { views, scan: null };
  }

  /** Streams every sensor, keeping only the newest message of each until it is read. */
  stream(): { read: () => Readings; close: () => void } {
    const [connection, whereabouts, vision] = [this.#connection, this.#whereabouts, this.#vision];
    let scan: LaserScan | null = null;
    const closeScan = this.#scanTopic
      ? connection.subscribe(laserScan(this.#scanTopic), (message) => (scan = message))
      : null;
    const depths = this.#cameras.flatMap((camera) => {
      const lens = camera.depths.find(isWorking);
      return lens ? new DepthStream({ connection, whereabouts, vision }, camera, lens) : [];
    });
    const moment = () => ({ stamp: whereabouts.now, at: performance.now() });
    let seen = moment();

    const read = (): Readings => {
      const ready = scan && whereabouts.hasReached(scan.header.stamp) ? scan : null;
      if (ready) scan = null;
      const views = depths.flatMap((depth) => depth.read());
      if (views.length > 0) seen = moment();
      const isBlind =
        whereabouts.now > seen.stamp + BLIND.seconds &&
        performance.now() > seen.at + BLIND.milliseconds;
      if (isBlind && !closeScan && depths.length > 0) this.#refuseBlindness();
      return { scan: ready && placedScan(ready, whereabouts), views };
    };
    const close = (): void => {
      closeScan?.();
      depths.forEach((depth) => depth.close());
    };
    return { read, close };
  }

  #camera(name: string): Camera {
    const camera = this.#cameras.find((candidate) => candidate.name === name);
    if (!camera) throw new RobotFault(`The robot has no camera named "${name}".`);
    return camera;
  }

  /** A robot that never had depth or a laser is driven by its map alone. */
  #refuseBlindness(): void {
    const lens = this.#cameras.flatMap(({ depths }) => depths).at(-1);
    if (!lens) return;
    const cause = lens.fault ?? `No image is coming on ${lens.feed.topic}.`;
    throw new RobotFault(`${cause} With no laser, the robot cannot see obstacles.`);
  }

  /** A scan no older than this call, once the pose at its stamp is known. */
  async #presentScan(topic: string): Promise<Scan> {
    const whereabouts = this.#whereabouts;
    const since = whereabouts.now - INSTANT;
    const scan = await this.#connection.next(
      laserScan(topic),
      ({ header }) => header.stamp >= since,
    );
    const waiting = new AbortController();
    const posed = whereabouts.reach(scan.header.stamp, waiting.signal);
    const isReached = (await within(TF_PATIENCE_MS, posed)) !== null;
    waiting.abort();
    if (!isReached) throw new RobotFault(`TF does not reach the stamps on ${topic}.`);
    await whereabouts.join(scan.header.frame_id);
    return placedScan(scan, whereabouts);
  }
}

const isWorking = ({ isLive, fault }: Lens): boolean => isLive && fault === null;

export function placedScan(message: LaserScan, whereabouts: Whereabouts): Scan {
  const transform = whereabouts.of(message);
  // A laser mounted upside down sweeps the other way.
  const sense = Math.sign(rotate(transform.rotation, { x: 0, y: 0, z: 1 }).z);
  const ranges = rangesOf(message);
  return {
    stamp: message.header.stamp,
    pose: { ...poseOf(transform), z: transform.translation.z },
    firstAngle: sense * message.angle_min,
    angleStep: sense * message.angle_increment,
    ranges,
    isBlind: ranges.every(Number.isNaN) && !message.ranges.includes(Infinity),
  };
}
