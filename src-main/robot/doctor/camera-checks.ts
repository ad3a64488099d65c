import { messageOf } from '../../api/errors.ts';
import type { Check } from '../../api/profile.ts';
import type { Viewpoint } from '../robot.ts';
import { isCalibrated, type Calibration } from '../rosbridge/cameras.ts';
import { areAligned, fitted, looksLikeOptical, type Size } from '../rosbridge/cameras/optics.ts';
import { decoded } from '../rosbridge/cameras/vision.ts';
import { depthSizeOf, millimetresOf } from '../rosbridge/messages/depth.ts';
import type { Image } from '../rosbridge/messages/images.ts';
import {
  COMMANDS,
  duration,
  FASTER_LINK,
  passed,
  skipped,
  warning,
  type Outcome,
} from './check.ts';
import { isMounted, isOffClock } from './pose-checks.ts';
import type { CameraTaps, LensTaps, Survey } from './survey.ts';

const LATE_SECONDS = 1;
/** Bytes an image. Depth is streamed at every move, and colour is fetched now and then. */
const HEAVY = { colour: 1_500_000, depth: 1_300_000 };

/** A lens's outcome, and its viewpoint if it has one. */
interface Finding {
  outcome: Outcome;
  viewpoint?: Viewpoint;
}

/** A camera's faults are warnings: a robot with a laser can do its tasks without one. */
export async function checkCameras(survey: Survey): Promise<Check[]> {
  if (survey.cameras.length === 0) {
    const outcome = warning(
      'The robot has none, so questions and places have no photos.',
      "Start a camera's driver, or list it under cameras in the profile.",
    );
    return [{ title: 'Cameras', ...outcome }];
  }
  const checks = await Promise.all(survey.cameras.map((camera) => checkCamera(survey, camera)));
  return [...checks.flat(), { title: 'Detections', ...checkDetections(survey) }];
}

async function checkCamera(survey: Survey, camera: CameraTaps): Promise<Check[]> {
  const colour = await checkLens(survey, camera.colour, 'colour', camera.colour.info?.message);
  const depth = await checkDepth(survey, camera, colour.viewpoint);
  // With no laser, a task pauses for want of depth.
  const isBlind = !survey.scan && camera.depth && !depth.viewpoint && survey.cameras.length === 1;
  return [
    { title: `Camera ${camera.name}`, ...colour.outcome },
    { title: `Depth ${camera.name}`, ...depth.outcome, ...(isBlind && { result: 'failed' }) },
  ];
}

async function checkDepth(
  survey: Survey,
  { colour, depth }: CameraTaps,
  eye: Viewpoint | undefined,
): Promise<Finding> {
  if (!depth)
    return {
      outcome: skipped(
        'It has none, so there are no pixel or object goals, and a laser alone sees no table top.',
      ),
    };
  const frameOf = ({ image }: LensTaps) => image.message?.header.frame_id;
  const borrowed = frameOf(depth) === frameOf(colour) ? colour.info?.message : null;
  const finding = await checkLens(survey, depth, 'depth', depth.info?.message ?? borrowed);
  const { outcome, viewpoint } = finding;
  if (!viewpoint || outcome.result !== 'passed') return finding;
  if (!eye)
    return {
      viewpoint,
      outcome: warning(
        `${outcome.finding} It finds obstacles, but cannot be matched with the colour, so pixel and object goals are refused.`,
        'Mend the colour camera first.',
      ),
    };
  // The two were taken at different times, between which the robot may have moved.
  const { header } = colour.image.message!;
  const stamp = depth.image.message!.header.stamp;
  const transform = survey.whereabouts.of({ header: { ...header, stamp } });
  const alignment = areAligned(viewpoint, { ...eye, transform })
    ? 'It is aligned with the colour.'
    : 'It is not aligned with the colour, so the console registers it.';
  return { viewpoint, outcome: passed(`${outcome.finding} ${alignment}`) };
}

async function checkLens(
  survey: Survey,
  { image: tap, info: infoTap }: LensTaps,
  kind: 'colour' | 'depth',
  info: Calibration | null | undefined,
): Promise<Finding> {
  const { whereabouts, discovery, isCongested } = survey;
  const { rate, calibrate, mount, compress } = COMMANDS[discovery.profile.ros];
  const { topic, message } = tap;
  const fault = (finding: string, fix: string): Finding => ({ outcome: warning(finding, fix) });
  const lighten = `Lower the camera's resolution${kind === 'colour' && !topic.includes('compressed') ? `, or offer it compressed: ${compress(topic)}` : ''}.`;
  if (!message) {
    return isCongested
      ? fault(`No image on ${topic} got through in time.`, `${lighten} ${FASTER_LINK}`)
      : fault(
          `No image came on ${topic}.`,
          `Try ${rate(topic)}. Start the camera, or name another topic as its ${kind} in the profile.`,
        );
  }
  const size = await sizeOf(message, kind).catch(messageOf);
  if (typeof size === 'string')
    return fault(
      `${topic}: ${size}`,
      `Have its driver publish ${kind === 'colour' ? 'rgb8 or JPEG' : '16UC1 or 32FC1'}.`,
    );

  const encoding = ('format' in message ? message.format : message.encoding).slice(0, 40);
  const kilobytes = Math.ceil(message.data.length / 1000);
  const seen = `${topic}: ${size.width} × ${size.height}, ${encoding}, ${kilobytes} kB.`;
  const cost = kind === 'colour' ? 'Its pictures are for people only.' : 'It is not used.';
  const unplaced = (cause: string, fix: string): Finding => fault(`${seen} ${cause} ${cost}`, fix);
  const frame = message.header.frame_id;
  if (!info)
    return unplaced(
      infoTap ? `Nothing came on ${infoTap.topic}.` : 'It has no CameraInfo.',
      `Have its driver publish CameraInfo, and name that as its ${kind}Info in the profile.`,
    );
  if (!isCalibrated(info)) return unplaced('It is not calibrated.', `Run ${calibrate}.`);
  const intrinsics = fitted(info, size);
  if (!intrinsics)
    return unplaced(
      `Its CameraInfo is for another shape, ${info.width} × ${info.height}.`,
      `Run the camera at that size, or run ${calibrate} at this one.`,
    );
  if (!whereabouts.root) return { outcome: skipped(`${seen} With no pose, it cannot be placed.`) };
  if (isOffClock(survey, tap)) return unplaced("It is not on TF's clock.", 'See Clock.');
  if (!isMounted(survey, message))
    return unplaced(
      `TF does not join "${frame}" to ${whereabouts.baseFrame}.`,
      `Add the camera to the URDF, or run ${mount(whereabouts.baseFrame, frame)}, turned so that z looks ahead.`,
    );
  const transform = whereabouts.of(message);
  if (!looksLikeOptical(transform))
    return unplaced(
      `${frame} is not an optical frame: its z points up.`,
      "Set the driver's frame_id to a frame with z ahead, x right and y down.",
    );

  const viewpoint = { camera: '', intrinsics, transform };
  const age = Math.max(0, survey.ageOf(tap) ?? 0);
  const finding = `${seen} It was ${duration(age)} old as it came.`;
  if (age > LATE_SECONDS)
    return { viewpoint, outcome: warning(finding, `${lighten} ${FASTER_LINK}`) };
  return message.data.length > HEAVY[kind]
    ? { viewpoint, outcome: warning(`${finding} That is heavy for Wi-Fi.`, lighten) }
    : { viewpoint, outcome: passed(finding) };
}

/** Rejects if the image cannot be read. */
async function sizeOf(image: Image, kind: 'colour' | 'depth'): Promise<Size> {
  if (kind === 'colour') return decoded(image);
  millimetresOf(image);
  return depthSizeOf(image);
}

function checkDetections({ cameras, discovery }: Survey): Outcome {
  const watched = cameras.flatMap(({ detections, depth }) =>
    detections ? { ...detections, hasDepth: depth !== null } : [],
  );
  if (watched.length === 0)
    return skipped(
      'There is no Detection2DArray, so the built-in Navigator reads no signs, and doors must be marked on the map.',
    );
  const flat = watched.find(({ hasDepth }) => !hasDepth);
  if (flat)
    return warning(
      `What ${flat.topic} detects cannot be placed, since its camera has no depth.`,
      "Name the camera's depth in the profile.",
    );
  const silent = watched.find(({ message }) => !message);
  return silent
    ? warning(
        `Nothing came on ${silent.topic}. Some detectors speak only when they see something.`,
        `Try ${COMMANDS[discovery.profile.ros].rate(silent.topic)} with something in view.`,
      )
    : passed(`${watched.map(({ topic }) => topic).join(', ')}.`);
}
