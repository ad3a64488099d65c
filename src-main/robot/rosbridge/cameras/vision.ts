import sharp from 'sharp';
import { ownTurn } from '../../../geometry/turns.ts';
import { messageOf } from '../../../api/errors.ts';
import { NoPicture, type DepthView, type Picture, type Viewpoint } from '../../robot.ts';
import type { Camera, Lens } from '../cameras.ts';
import { depthSizeOf, millimetresOf } from '../messages/depth.ts';
import { detectionsOf, type Detections } from '../messages/detections.ts';
import { jpegOf, type Image } from '../messages/images.ts';
import { within } from '../patience.ts';
import { INSTANT, type Whereabouts } from '../whereabouts.ts';
import { areAligned, fitted, looksLikeOptical, registered, type Size } from './optics.ts';

const PATIENCE_MS = { image: 3000, detections: 1500, tf: 1500 };
/** A stamp further than this many seconds from the robot's is on another clock, and not just late. */
const OTHER_CLOCK = 60;
/** No point falls in a picture with these, so nothing is drawn on it or read from it. */
const NO_OPTICS = { fx: NaN, fy: NaN, cx: NaN, cy: NaN };

/** A depth image as its own lens saw it, with what was detected at that moment. */
export interface Shot {
  camera: Camera;
  view: DepthView;
  stamp: number;
  detections: Detections | null;
}

/** Places cameras' images on the floor. What cannot be placed rightly is not placed at all. */
export class Vision {
  readonly #whereabouts: Whereabouts;

  constructor(whereabouts: Whereabouts) {
    this.#whereabouts = whereabouts;
  }

  async picture(camera: Camera): Promise<Picture> {
    const { name, colour } = camera;
    const image = await this.#present(colour);
    if (!image) throw new NoPicture(`No image is coming on ${colour.feed.topic}.`);
    const { jpeg, width, height } = await decoded(image).catch((cause: unknown) => {
      throw new NoPicture(`${colour.feed.topic}: ${messageOf(cause)}`, { cause });
    });
    colour.size = { width, height };
    const { now, base } = this.#whereabouts;
    const { stamp } = image.header;
    const viewpoint = this.#viewpoint(camera, colour, stamp);
    colour.fault = typeof viewpoint === 'string' ? viewpoint : null;
    const unplaced = { camera: name, intrinsics: { width, height, ...NO_OPTICS }, transform: base };
    return {
      ...(typeof viewpoint === 'string' || colour.isOffClock ? unplaced : viewpoint),
      jpeg,
      stamp: Number.isFinite(now) && Math.abs(now - stamp) > OTHER_CLOCK ? now : stamp,
    };
  }

  /** The present image of a camera's finest depth lens that is running, and what is detected in it. */
  async presentDepth(camera: Camera): Promise<Shot | null> {
    const { detector } = camera;
    const lens = camera.depths.findLast(({ isLive }) => isLive);
    if (!lens) return null;
    const since = this.#whereabouts.now - INSTANT;
    const isPresent = ({ header }: Detections): boolean => header.stamp >= since;
    const [image, detections] = await Promise.all([
      this.#present(lens),
      detector?.isSilent === false ? detector.next(PATIENCE_MS.detections, isPresent) : null,
    ]);
    if (!image) lens.fault = `No image is coming on ${lens.feed.topic}.`;
    const seen = detections && isPresent(detections) ? detections : null;
    await ownTurn();
    return image && this.shot(camera, lens, image, seen);
  }

  /** Null if the image cannot be read or placed, and the lens then says why. */
  shot(camera: Camera, lens: Lens, image: Image, detections: Detections | null): Shot | null {
    const { stamp, frame_id } = image.header;
    try {
      lens.frame = frame_id;
      lens.size = depthSizeOf(image);
      const viewpoint = lens.isOffClock
        ? `The stamps on ${lens.feed.topic} are late, or on another clock than TF's.`
        : this.#viewpoint(camera, lens, stamp);
      lens.fault = typeof viewpoint === 'string' ? viewpoint : null;
      if (typeof viewpoint === 'string') return null;
      const view = { ...viewpoint, millimetres: millimetresOf(image), detections: [] };
      return { camera, view, stamp, detections };
    } catch (error) {
      lens.fault = messageOf(error);
      return null;
    }
  }

  /** For mapping and sightings. A depth lens often sees wider than colour does, and that is kept. */
  viewsOf(shot: Shot): DepthView[] {
    const inColour = shot.detections ? this.inColour(shot) : null;
    if (!inColour) return [shot.view];
    return inColour.millimetres === shot.view.millimetres ? [inColour] : [shot.view, inColour];
  }

  /** As the colour lens sees it, which is where pixels and detections are. */
  inColour({ camera, view, stamp, detections }: Shot): DepthView | null {
    const eye = this.#viewpoint(camera, camera.colour, stamp);
    if (typeof eye === 'string') return null;
    return {
      ...(areAligned(view, eye) ? view : registered(view, eye)),
      detections: detections ? detectionsOf(detections, eye.intrinsics) : [],
      wasSearched: Boolean(detections),
    };
  }

  /** An image no older than this call, once the pose at its stamp is known. */
  async #present(lens: Lens): Promise<Image | null> {
    const whereabouts = this.#whereabouts;
    const since = whereabouts.now - INSTANT;
    const image = await lens.feed.next(
      PATIENCE_MS.image,
      ({ header }) => lens.isOffClock || header.stamp >= since,
    );
    if (!image) return null;
    const { stamp, frame_id } = image.header;
    lens.frame = frame_id;

    const isHopeless = !whereabouts.root || (lens.isOffClock && stamp > whereabouts.now + 1);
    if (!isHopeless && !whereabouts.hasReached(stamp)) {
      const waiting = new AbortController();
      await within(PATIENCE_MS.tf, whereabouts.reach(stamp, waiting.signal));
      waiting.abort();
    }
    const slack = lens.isOffClock ? 1 : 0;
    lens.isOffClock = stamp < since - slack || !whereabouts.hasReached(stamp);
    // A frame that TF has lacked once is not waited for again.
    if (!lens.isOffClock && lens.fault === null)
      await within(PATIENCE_MS.tf, whereabouts.join(frame_id));
    return image;
  }

  /** Or the reason that there is none. */
  #viewpoint({ name, colour }: Camera, lens: Lens, stamp: number): Viewpoint | string {
    const { frame, feed } = lens;
    // Depth that a driver has aligned may have no CameraInfo but that of the colour.
    const known = lens.intrinsics ?? (frame === colour.frame ? colour.intrinsics : null);
    if (!known) return `${feed.topic} has no calibration.`;
    const intrinsics = fitted(known, lens.size ?? known);
    if (!intrinsics) return `The images on ${feed.topic} are not the shape of its CameraInfo.`;
    try {
      const transform = this.#whereabouts.of({ header: { frame_id: frame, stamp } });
      if (looksLikeOptical(transform)) return { camera: name, intrinsics, transform };
      return `${frame} is not an optical frame.`;
    } catch (error) {
      return messageOf(error);
    }
  }
}

export async function decoded(image: Image): Promise<Size & { jpeg: Buffer }> {
  const jpeg = await jpegOf(image);
  const { width, height } = await sharp(jpeg).metadata();
  return { jpeg, width, height };
}
