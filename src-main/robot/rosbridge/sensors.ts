import { poseOf } from '../../geometry/transform.ts';
import { RobotFault, type DepthView, type Picture, type Readings, type Scan } from '../robot.ts';
import type { Connection, Source } from './connection.ts';
import type { CameraProfile, ImageStream, Profile } from './discovery.ts';
import * as messages from './messages.ts';
import { INSTANT, type Whereabouts } from './whereabouts.ts';

const DEPTH_EVERY_MS = 400;
/** Detections are placed with a depth image taken at most this many seconds apart from them. */
const PAIRING_SLACK = 0.05;
/** How long a depth image waits for a slow detector. */
const DETECTOR_DELAY = 0.3;
const KEPT_DETECTIONS = 8;

interface Inbox {
  camera: CameraProfile;
  stream: ImageStream;
  depth: messages.DepthImage | null;
  detections: messages.Detections[];
}

/** The cameras and the laser. Nothing is subscribed to for longer than something needs it. */
export class Sensors {
  readonly #connection: Connection;
  readonly #profile: Profile;
  readonly #whereabouts: Whereabouts;

  constructor(connection: Connection, profile: Profile, whereabouts: Whereabouts) {
    this.#connection = connection;
    this.#profile = profile;
    this.#whereabouts = whereabouts;
  }

  async picture(name: string): Promise<Picture> {
    const { topic, intrinsics } = this.#camera(name).colour;
    const image = await this.#present(messages.jpegImage(topic));
    return { camera: name, intrinsics, transform: this.#whereabouts.of(image), jpeg: image.data };
  }

  async depth(name: string): Promise<DepthView | null> {
    const camera = this.#camera(name);
    const finest = camera.depth.at(-1);
    return finest ? this.#presentView(camera, finest) : null;
  }

  async look(): Promise<DepthView[]> {
    const views = await Promise.all(this.#profile.cameras.map(({ name }) => this.depth(name)));
    return views.filter((view) => view !== null);
  }

  /** Streams every sensor, keeping only the newest message of each until it is read. */
  stream(): { read: () => Readings; close: () => void } {
    const closers: (() => void)[] = [];
    let scan: messages.LaserScan | null = null;
    if (this.#profile.scan) {
      const source = messages.laserScan(this.#profile.scan);
      closers.push(this.#connection.subscribe(source, (message) => (scan = message)));
    }
    const inboxes = this.#depthCameras().map(({ camera, stream }) => {
      const inbox: Inbox = { camera, stream, depth: null, detections: [] };
      const source = messages.depthImage(stream.topic);
      closers.push(
        this.#connection.subscribe(source, (depth) => (inbox.depth = depth), DEPTH_EVERY_MS),
      );
      if (camera.detections) {
        closers.push(
          this.#connection.subscribe(messages.detectionArray(camera.detections), (message) => {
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

  #camera(name: string): CameraProfile {
    const camera = this.#profile.cameras.find((candidate) => candidate.name === name);
    if (!camera) throw new RobotFault(`The robot has no camera named "${name}".`);
    return camera;
  }

  async #presentView(camera: CameraProfile, stream: ImageStream): Promise<DepthView> {
    const [depth, detections] = await Promise.all([
      this.#present(messages.depthImage(stream.topic)),
      camera.detections ? this.#present(messages.detectionArray(camera.detections)) : undefined,
    ]);
    return this.#view(camera, stream, depth, detections);
  }

  #depthCameras(): { camera: CameraProfile; stream: ImageStream }[] {
    return this.#profile.cameras.flatMap((camera) =>
      camera.depth.slice(0, 1).map((stream) => ({ camera, stream })),
    );
  }

  /** A message no older than this call, once the pose at its stamp is known. */
  async #present<T extends messages.Stamped>(source: Source<T>): Promise<T> {
    const since = this.#whereabouts.now - INSTANT;
    const message = await this.#connection.next(source, ({ header }) => header.stamp >= since);
    await this.#whereabouts.reach(message.header.stamp);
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
    camera: CameraProfile,
    { topic, intrinsics }: ImageStream,
    image: messages.DepthImage,
    detections: messages.Detections | undefined,
  ): DepthView {
    if (image.width !== intrinsics.width || image.height !== intrinsics.height) {
      throw new RobotFault(`The images on ${topic} are not the size that its CameraInfo gives.`);
    }
    return {
      camera: camera.name,
      intrinsics,
      transform: this.#whereabouts.of(image),
      depth: messages.metresOf(image),
      detections: detections ? messages.detectionsOf(detections, camera.colour.intrinsics) : [],
    };
  }

  #scan(message: messages.LaserScan): Scan {
    const transform = this.#whereabouts.of(message);
    return {
      stamp: message.header.stamp,
      pose: { ...poseOf(transform), z: transform.translation.z },
      firstAngle: message.angle_min,
      angleStep: message.angle_increment,
      ranges: message.ranges.map((range) =>
        range >= message.range_min && range <= message.range_max && range > 0 ? range : NaN,
      ),
    };
  }
}
