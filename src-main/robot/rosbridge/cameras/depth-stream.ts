import type { DepthView } from '../../robot.ts';
import type { Camera, Lens } from '../cameras.ts';
import type { Connection } from '../connection.ts';
import { detectionArray, type Detections } from '../messages/detections.ts';
import type { Image } from '../messages/images.ts';
import type { Whereabouts } from '../whereabouts.ts';
import type { Vision } from './vision.ts';

const DEPTH_EVERY_MS = 400;
/** Detections are placed with a depth image taken at most this many seconds apart from them. */
const PAIRING_SLACK = 0.05;
/** How long a depth image waits for a slow detector. */
const DETECTOR_DELAY = 0.3;
const KEPT_DETECTIONS = 32;
/** TF may not reach back further than this many seconds. */
const OLDEST = 10;

interface Parts {
  connection: Connection;
  whereabouts: Whereabouts;
  vision: Vision;
}

/** One camera's depth and detections while the robot moves. Only the newest image is kept. */
export class DepthStream {
  readonly #parts: Parts;
  readonly #camera: Camera;
  readonly #lens: Lens;
  readonly #closers: (() => void)[];
  #image: Image | null = null;
  #detections: Detections[] = [];

  constructor(parts: Parts, camera: Camera, lens: Lens) {
    this.#parts = parts;
    this.#camera = camera;
    this.#lens = lens;
    this.#closers = [lens.feed.subscribe((image) => (this.#image = image), DEPTH_EVERY_MS)];
    if (!camera.detector) return;
    // Not throttled, or the one that goes with a depth image would seldom be among them.
    const keep = (message: Detections): void => {
      this.#detections = [...this.#detections.slice(1 - KEPT_DETECTIONS), message];
    };
    this.#closers.push(parts.connection.subscribe(detectionArray(camera.detector.topic), keep));
  }

  read(): DepthView[] {
    const { whereabouts, vision } = this.#parts;
    const image = this.#image;
    if (!image) return [];
    const { stamp } = image.header;
    const gap = ({ header }: Detections): number => Math.abs(header.stamp - stamp);
    const [detections = null] = this.#detections
      .filter((message) => gap(message) < PAIRING_SLACK)
      .sort((a, b) => gap(a) - gap(b));
    const delay = this.#camera.detector?.isSilent === false && !detections ? DETECTOR_DELAY : 0;
    if (!whereabouts.hasReached(stamp + delay)) return [];
    this.#image = null;
    if (stamp < whereabouts.now - OLDEST) return [];
    const shot = vision.shot(this.#camera, this.#lens, image, detections);
    return shot ? vision.viewsOf(shot) : [];
  }

  close(): void {
    this.#closers.forEach((close) => close());
  }
}
