import { posix } from 'node:path';
import type { CameraProfile } from '../../api/profile.ts';

/** The images that one CameraInfo describes, and the topic that they are best read from. */
interface Lens {
  topic: string;
  info: string;
  /** The namespace that a camera's lenses share. */
  camera: string;
  isDepth: boolean;
}

const SIDES = ['front', 'left', 'back', 'right'];
/** The last parts of a name that say which of a camera's lenses it is. */
const LENS_NAME = /(?:\/(?:colou?r|rgb|preview|stereo|[^/]*depth[^/]*))+$/;

export function discoverCameras(ofType: (type: string) => string[]): CameraProfile[] {
  const lenses = ofType('sensor_msgs/CameraInfo').flatMap((info) => lensOf(info, ofType) ?? []);
  const cameras = [...Map.groupBy(lenses, ({ camera }) => camera)].flatMap(([namespace, own]) => {
    const colour = own.find(({ isDepth }) => !isDepth);
    const small = own.find(({ isDepth, topic }) => isDepth && topic.includes('_small/'));
    const depths = own.filter((lens) => lens.isDepth && lens !== small);
    const depth = depths.find(({ topic }) => /aligned|registered/.test(topic)) ?? depths[0];
    const detections = ofType('vision_msgs/Detection2DArray').find((topic) =>
      topic.startsWith(`${namespace}/`),
    );
    if (!colour) return [];
    return {
      name: posix.basename(namespace),
      colour: colour.topic,
      colourInfo: colour.info,
      depth: depth?.topic ?? null,
      depthInfo: depth?.info ?? null,
      smallDepth: small?.topic ?? null,
      smallDepthInfo: small?.info ?? null,
      detections: detections ?? null,
    };
  });
  const found = cameras.sort((a, b) => SIDES.indexOf(a.name) - SIDES.indexOf(b.name));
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
    info,
    camera: folder.replace(LENS_NAME, ''),
    isDepth,
  };
}
