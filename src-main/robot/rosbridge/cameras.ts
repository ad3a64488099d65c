import { z } from 'zod';
import type { CameraProfile } from '../../api/profile.ts';
import type { Intrinsics } from '../robot.ts';
import { Feed } from './cameras/feed.ts';
import type { Size } from './cameras/optics.ts';
import type { Connection, Source } from './connection.ts';
import type { Discovery } from './discovery.ts';
import { typeOf } from './discovery/listing.ts';
import { detectionArray, type Detections } from './messages/detections.ts';
import { Header, type Stamped } from './messages/fields.ts';
import { cameraInfo, image, type Image } from './messages/images.ts';
import { absolute } from './names.ts';
import { within } from './patience.ts';

/** How long a new connection waits for a CameraInfo. One that comes later still counts. */
const INFO_PATIENCE_MS = 1000;
/** Bytes a pixel, for pacing a topic until one of its images has been seen. */
const USUAL_BYTES = { raw: 3, compressed: 0.3 };

export type Calibration = Intrinsics & Stamped;

export function calibration(infoTopic: string, imageTopic: string): Source<Calibration> {
  const info = cameraInfo(infoTopic, /(?<![a-z])rect/.test(imageTopic));
  return { ...info, schema: z.object({ header: Header }).and(info.schema) };
}

export const isCalibrated = ({ width, height, fx, fy }: Intrinsics): boolean =>
  Math.min(width, height, fx, fy) > 0;

/** A profile does not say whether an image is compressed: the bridge does, or else its name. */
export function imageSource({ profile, offered }: Discovery, name: string): Source<Image> {
  const topic = absolute(profile, name);
  const type = typeOf(offered, topic);
  const isCompressed = type ? type.endsWith('CompressedImage') : /compressed\w*$/.test(topic);
  return image(topic, isCompressed);
}

/** One of a camera's images, and what has been learnt of how it is taken. */
export class Lens {
  readonly feed: Feed<Image>;
  /** Resolves once it has described itself, or has had time enough to. */
  readonly opened: Promise<void>;
  /** Null while it is uncalibrated. */
  intrinsics: Intrinsics | null = null;
  frame = '';
  /** Of its images, which need not be what its CameraInfo says. */
  size: Size | null = null;
  /** Whether its last image was not stamped with the robot's present, so that none is waited for. */
  isOffClock = false;
  /** Why its last image could not be placed or read. */
  fault: string | null = null;
  #isOpen = false;

  constructor(connection: Connection, feed: Feed<Image>, infoTopic: string | null) {
    this.feed = feed;
    const described = Promise.withResolvers<boolean>();
    if (!infoTopic) described.resolve(false);
    else {
      const unsubscribe = connection.subscribe(calibration(infoTopic, feed.topic), (info) => {
        const { header, ...intrinsics } = info;
        const bytesEach = USUAL_BYTES[feed.topic.includes('compressed') ? 'compressed' : 'raw'];
        feed.bytes = bytesEach * info.width * info.height;
        this.frame ||= header.frame_id;
        this.intrinsics = isCalibrated(info) ? intrinsics : null;
        described.resolve(true);
        unsubscribe();
      });
    }
    this.opened = within(INFO_PATIENCE_MS, described.promise).then((isDescribed) => {
      if (!isDescribed) this.feed.awaitReturn();
      this.#isOpen = true;
    });
  }

  get isLive(): boolean {
    return this.#isOpen && !this.feed.isSilent;
  }
}

export interface Camera {
  name: string;
  colour: Lens;
  /** Smallest first: that one is enough for mapping, and cheapest to stream. */
  depths: Lens[];
  detector: Feed<Detections> | null;
  /** A simulator's images are the size that it says, and cost a rendering to measure. */
  isDeclared: boolean;
}

/** Every camera of the profile, whether or not it is running yet. */
export async function openCameras(connection: Connection, discovery: Discovery): Promise<Camera[]> {
  const cameras = discovery.profile.cameras.map((own) => openCamera(connection, discovery, own));
  const lenses = cameras.flatMap(({ colour, depths }) => [colour, ...depths]);
  await Promise.all(lenses.map(({ opened }) => opened));
  return cameras;
}

function openCamera(connection: Connection, discovery: Discovery, camera: CameraProfile): Camera {
  const { profile, declared } = discovery;
  const feed = <T extends Stamped>(source: Source<T>): Feed<T> =>
    new Feed(connection, source, declared?.lockstep ?? false);
  const lens = (topic: string, info: string | null): Lens =>
    new Lens(connection, feed(imageSource(discovery, topic)), info && absolute(profile, info));
  const { name, smallDepth, depth, detections } = camera;
  return {
    name,
    colour: lens(camera.colour, camera.colourInfo),
    depths: [
      ...(smallDepth ? [lens(smallDepth, camera.smallDepthInfo)] : []),
      ...(depth ? [lens(depth, camera.depthInfo)] : []),
    ],
    detector: detections ? feed(detectionArray(absolute(profile, detections))) : null,
    isDeclared: declared !== null,
  };
}
