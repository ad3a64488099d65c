import { poseOf, rotate } from '../../geometry/transform.ts';
import { RobotFault, type DepthView, type Picture, type Readings, type Scan } from '../robot.ts';
import type { Connection, Source } from './connection.ts';
import type { Camera, ImageStream } from './cameras.ts';
import { detectionArray, detectionsOf, type Detections } from './messages/detections.ts';
import type { Stamped } from './messages/fields.ts';
import { image, jpegOf, metresOf, type Image } from './messages/images.ts';
import { laserScan, rangesOf, type LaserScan } from './messages/space.ts';
import { INSTANT, type Whereabouts } from './whereabouts.ts';

const DEPTH_EVERY_MS = 400;
/** Detections are placed with a depth image taken at most this many seconds apart from them. */
const PAIRING_SLACK = 0.05;
/** How long a depth image waits for a slow detector. */
const DETECTOR_DELAY = 0.3;
const KEPT_DETECTIONS = 8;

interface Inbox {
  camera: Camera;
  stream: ImageStream;
  depth: Image | null;
  detections: Detections[];
}

/** The cameras and the laser. Nothing is subscribed to for longer than something needs it. */
export class Sensors {
  cameras: Camera[] = [];
  readonly #connection: Connection;
  readonly #scanTopic: string | null;
  readonly #whereabouts: Whereabouts;

  constructor(connection: Connection, scanTopic: string | null, whereabouts: Whereabouts) {
    this.#connection = connection;
    this.#scanTopic = scanTopic;
    this.#whereabouts = whereabouts;
  }

  async picture(name: string): Promise<Picture> {
    const { topic, isCompressed, intrinsics } = this.#camera(name).colour;
    const message = await this.#present(image(topic, isCompressed));
    return {
      camera: name,
      intrinsics,
      transform: this.#whereabouts.of(message),
      jpeg: await jpegOf(message),
      stamp: message.header.stamp,
    };
  }

  async depth(name: string): Promise<DepthView | null> {
    const camera = this.#camera(name);
    const finest = camera.depth.at(-1);
    return finest ? this.#presentView(camera, finest) : null;
  }

  async look(): Promise<Readings> {
    const views = await Promise.all(this.cameras.map(({ name }) => this.depth(name)));
    const scan = this.#scanTopic;
    return {
      views: views.filter((view) => view !== null),
      scan: scan ? this.#scan(await this.#present(laserScan(scan))) : null,
    };
  }

  /** Streams every sensor, keeping only the newest message of each until it is read. */
  stream(): { read: () => Readings; close: () => void } {
    const closers: (() => void)[] = [];
    let scan: LaserScan | null = null;
    if (this.#scanTopic) {
      const source = laserScan(this.#scanTopic);
      closers.push(this.#connection.subscribe(source, (message) => (scan = message)));
    }
    const inboxes = this.#depthCameras().map(({ camera, stream }) => {
      const inbox: Inbox = { camera, stream, depth: null, detections: [] };
      const source = image(stream.topic, stream.isCompressed);
      closers.push(
        this.#connection.subscribe(source, (depth) => (inbox.depth = depth), DEPTH_EVERY_MS),
      );
      if (camera.detections) {
        closers.push(
          this.#connection.subscribe(detectionArray(camera.detections), (message) => {
            inbox.detections = [...inbox.detections.slice(1 - KEPT_DETECTIONS), message];
          }),
        );
      }
      return inbox;
    });

    const read = (): Readings => {
      const ready = scan && this.#whereabouts.hasReached(scan.header.stamp) ? scan : null;
      if (ready) scan = null;
      return {
        scan: ready && this.#scan(ready),
        views: inboxes.flatMap((inbox) => this.#takeView(inbox) ?? []),
      };
    };
    return { read, close: () => closers.forEach((close) => close()) };
  }

  #camera(name: string): Camera {
    const camera = this.cameras.find((candidate) => candidate.name === name);
    if (!camera) throw new RobotFault(`The robot has no camera named "${name}".`);
    return camera;
  }

  async #presentView(camera: Camera, stream: ImageStream): Promise<DepthView> {
    const [depth, detections] = await Promise.all([
      this.#present(image(stream.topic, stream.isCompressed)),
      camera.detections ? this.#present(detectionArray(camera.detections)) : undefined,
    ]);
    return this.#view(camera, stream, depth, detections);
  }

  #depthCameras(): { camera: Camera; stream: ImageStream }[] {
    return this.cameras.flatMap((camera) =>
      camera.depth.slice(0, 1).map((stream) => ({ camera, stream })),
    );
  }

  /** A message no older than this call, once the pose at its stamp is known. */
  async #present<T extends Stamped>(source: Source<T>): Promise<T> {
    const since = this.#whereabouts.now - INSTANT;
    const message = await this.#connection.next(source, ({ header }) => header.stamp >= since);
    await this.#whereabouts.reach(message.header.stamp);
    await this.#whereabouts.join(message.header.frame_id);
    return message;
  }

  #takeView(inbox: Inbox): DepthView | null {
    const { camera, stream, depth } = inbox;
    if (!depth) return null;
    const { stamp } = depth.header;
    const detections = inbox.detections.find(
      ({ header }) => Math.abs(header.stamp - stamp) < PAIRING_SLACK,
    );
    const delay = camera.detections && !detections ? DETECTOR_DELAY : 0;
    if (!this.#whereabouts.hasReached(stamp + delay)) return null;
    inbox.depth = null;
    return this.#view(camera, stream, depth, detections);
  }

  #view(
    camera: Camera,
    { topic, intrinsics }: ImageStream,
    message: Image,
    detections: Detections | undefined,
  ): DepthView {
    const depth = metresOf(message);
    if (depth.length !== intrinsics.width * intrinsics.height) {
      throw new RobotFault(`The images on ${topic} are not the size that its CameraInfo gives.`);
    }
    return {
      camera: camera.name,
      intrinsics,
      transform: this.#whereabouts.of(message),
      depth,
      detections: detections ? detectionsOf(detections, camera.colour.intrinsics) : [],
    };
  }

  #scan(message: LaserScan): Scan {
    const transform = this.#whereabouts.of(message);
    // A laser mounted upside down sweeps the other way.
    const sense = Math.sign(rotate(transform.rotation, { x: 0, y: 0, z: 1 }).z);
    return {
      stamp: message.header.stamp,
      pose: { ...poseOf(transform), z: transform.translation.z },
      firstAngle: sense * message.angle_min,
      angleStep: sense * message.angle_increment,
      ranges: rangesOf(message),
    };
  }
}
