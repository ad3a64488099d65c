import { posix } from 'node:path';
import type { Intrinsics } from '../robot.ts';
import type { Connection } from './connection.ts';
import { cameraInfo } from './messages/images.ts';

export interface ImageStream {
  topic: string;
  isCompressed: boolean;
  intrinsics: Intrinsics;
}

export interface CameraProfile {
  name: string;
  colour: ImageStream;
  /** Smallest first: that one is enough for mapping, and cheapest to stream. */
  depth: ImageStream[];
  detections: string | null;
}

/** The images that one CameraInfo describes, and the topic that they are best read from. */
interface Lens extends Omit<ImageStream, 'intrinsics'> {
  info: string;
  /** The namespace that a camera's lenses share. */
  camera: string;
  isDepth: boolean;
}

const SIDES = ['front', 'left', 'back', 'right'];
/** The last parts of a name that say which of a camera's lenses it is. */
const LENS_NAME = /(?:\/(?:colou?r|rgb|preview|stereo|[^/]*depth[^/]*))+$/;

/** A camera that lists topics but sends no CameraInfo is left out, and the robot works without it. */
export async function discoverCameras(
  connection: Connection,
  ofType: (type: string) => string[],
): Promise<CameraProfile[]> {
  const stream = async ({ topic, isCompressed, info }: Lens): Promise<ImageStream[]> => {
    const intrinsics = await connection.next(cameraInfo(info)).catch(() => null);
    return intrinsics ? [{ topic, isCompressed, intrinsics }] : [];
  };
  const lenses = ofType('sensor_msgs/CameraInfo').flatMap((info) => lensOf(info, ofType) ?? []);
  const cameras = await Promise.all(
    [...Map.groupBy(lenses, ({ camera }) => camera)].map(async ([namespace, own]) => {
      const depths = own.filter(({ isDepth }) => isDepth);
      const aligned = depths.filter(({ topic }) => /aligned|registered/.test(topic));
      const streams = async (chosen: Lens[]) => (await Promise.all(chosen.map(stream))).flat();
      const [[colour], depth] = await Promise.all([
        streams(own.filter(({ isDepth }) => !isDepth)),
        streams(aligned.length > 0 ? aligned : depths),
      ]);
      const detections = ofType('vision_msgs/Detection2DArray').find((topic) =>
        topic.startsWith(`${namespace}/`),
      );
      depth.sort((a, b) => a.intrinsics.width - b.intrinsics.width);
      return colour
        ? [{ name: posix.basename(namespace), colour, depth, detections: detections ?? null }]
        : [];
    }),
  );
  const found = cameras.flat().sort((a, b) => SIDES.indexOf(a.name) - SIDES.indexOf(b.name));
  const [only, ...others] = found;
  return only && others.length === 0 && !SIDES.includes(only.name)
    ? [{ ...only, name: 'front' }]
    : found;
}

function lensOf(info: string, ofType: (type: string) => string[]): Lens | null {
  const folder = posix.dirname(info);
  if (/\/(?:infra\d?|ir)$/.test(folder)) return null;
  const isDepth = /(?:depth[^/]*|stereo)$/.test(folder);
  const suffix = isDepth ? '/compressedDepth' : '/compressed';
  const beside = (topic: string): boolean => posix.dirname(topic) === folder;
  const raw = ofType('sensor_msgs/Image').find(beside);
  const compressed = ofType('sensor_msgs/CompressedImage').find(
    (topic) => topic.endsWith(suffix) && (beside(topic) || beside(posix.dirname(topic))),
  );
  // Compressing depth costs the robot more than it saves the link; for colour it is the other way round.
  const topic = isDepth ? (raw ?? compressed) : (compressed ?? raw);
  if (!topic) return null;
  return {
    topic,
    isCompressed: topic === compressed,
    info,
    camera: folder.replace(LENS_NAME, ''),
    isDepth,
  };
}
