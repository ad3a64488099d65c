import { posix } from 'node:path';
import type { CameraProfile } from '../../../api/profile.ts';
import { absolute, likeliest, relative } from '../names.ts';
import type { Share } from './topics.ts';

/** One of a camera's images, in whichever transports it comes. */
interface Lens {
  /** The folder that a camera's lenses share, and the rest of the name. */
  camera: string;
  name: string;
  topic: string;
  isCompressed: boolean;
  isDepth: boolean;
  info: string | null;
}

const MAX_CAMERAS = 8;
const SIDES = ['front', 'left', 'back', 'right'];
const TRANSPORT = /\/compressed(?:Depth)?$/;
/** The first part of a name that says which of a camera's images it is, and not which camera. */
const LENS_PART =
  /\/(?!\w*cam)(?:rgb|colou?r|depth|aligned_|image|infra|mono|confidence|disparity|(?:ir|stereo|stereo_raw|q?hd|sd)\/)|\/\w+$/;
/** An OAK-D calls its depth "stereo". */
const DEPTH = /^(?!rgb_to_).*depth|^stereo\/image_(?:raw|rect)$/;
const NOT_FOR_PEOPLE = /infra|(?:^|[/_])ir(?:$|[/_])|confidence|disparity|rgb_to_|debug|annotated/;
const SMALL = /small|downsample/;

export function chooseCameras(share: Share): CameraProfile[] {
  const named = (type: string): string[] => share.ofType(type).map((name) => absolute(share, name));
  const all = lensesOf(named);
  const calibrated = all.filter(({ info }) => info !== null);
  // Where anything has a CameraInfo, an image with none is some node's drawing.
  const lenses = calibrated.length > 0 ? calibrated : all;
  const seeing = [...Map.groupBy(lenses, ({ camera }) => camera)].flatMap(([folder, own]) => {
    const colour = bestColour(own);
    return colour ? [{ folder, colour, ...bestDepth(own) }] : [];
  });
  const cameras = seeing
    .filter(({ folder }) => !seeing.some((other) => isEyeOf(folder, other.folder)))
    .sort((a, b) => Number(!a.depth) - Number(!b.depth) || a.folder.localeCompare(b.folder));

  const detectors = named('vision_msgs/Detection2DArray');
  const names = namesOf(cameras.map(({ folder }) => relative(share, `${folder}/`)));
  const short = (name?: string | null): string | null => (name ? relative(share, name) : null);
  const rank = ({ name }: CameraProfile): number => [...SIDES, name].indexOf(name);
  return cameras
    .map(({ folder, colour, depth, small }, i): CameraProfile => {
      const beside = detectors.find((topic) => topic.startsWith(`${folder}/`));
      // A detector is usually a node of its own, and with one camera it can watch no other.
      const sole = cameras.length === 1 && detectors.length === 1 ? detectors[0] : null;
      const usualInfo = posix.join(colour.camera, colour.name, '../camera_info');
      return {
        name: names[i]!,
        colour: relative(share, colour.topic),
        colourInfo: relative(share, colour.info ?? posix.resolve('/', usualInfo)),
        depth: short(depth?.topic),
        depthInfo: short(depth?.info),
        smallDepth: short(small?.topic),
        smallDepthInfo: short(small?.info),
        detections: short(beside ?? sole),
      };
    })
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_CAMERAS);
}

function lensesOf(named: (type: string) => string[]): Lens[] {
  const raws = new Set(named('sensor_msgs/Image'));
  const packed = new Set(named('sensor_msgs/CompressedImage'));
  const infos = new Set(named('sensor_msgs/CameraInfo'));
  const images = new Set([...raws, ...[...packed].map((topic) => topic.replace(TRANSPORT, ''))]);
  return [...images].flatMap((image) => {
    const camera = image.slice(0, image.search(LENS_PART));
    const name = image.slice(camera.length + 1);
    const isDepth = DEPTH.test(name);
    const raw = raws.has(image) ? image : undefined;
    const compressed = [`${image}/compressed${isDepth ? 'Depth' : ''}`, image].find((topic) =>
      packed.has(topic),
    );
    // Compressing depth costs the robot more than it saves the link; for colour it is the other way round.
    const topic = isDepth ? (raw ?? compressed) : (compressed ?? raw);
    const info = ['camera_info', '../camera_info']
      .map((path) => posix.join(image, path))
      .find((candidate) => infos.has(candidate));
    if (!topic || NOT_FOR_PEOPLE.test(name)) return [];
    return { camera, name, topic, isCompressed: topic !== raw, isDepth, info: info ?? null };
  });
}

function bestColour(lenses: Lens[]): Lens | undefined {
  // Each counts for more than all that follow it.
  const merits = ({ name, isCompressed }: Lens): string =>
    [
      !/mono|gr[ae]y|right|^stereo\/image|^stereo_raw/.test(name),
      isCompressed,
      !/preview|^[hs]d\//.test(name),
      /colou?r|rgb/.test(name),
      name.includes('rect'),
      /image_\w*colou?r/.test(name),
    ]
      .map(Number)
      .join('');
  return lenses
    .filter(({ isDepth }) => !isDepth)
    .sort((a, b) => merits(b).localeCompare(merits(a)) || a.name.localeCompare(b.name))[0];
}

function bestDepth(lenses: Lens[]): { depth?: Lens; small?: Lens } {
  const depths = lenses.filter(({ isDepth }) => isDepth);
  const small = depths.find(({ name }) => SMALL.test(name));
  const full = depths.filter((lens) => lens !== small).map(({ name }) => name);
  const [best] = likeliest(full, [
    /^qhd\/.*rect/,
    /aligned_depth_to_(?:colou?r|rgb)|depth_to_rgb|registered\/image_raw|registered$/,
    /_raw$/,
    /./,
  ]);
  const depth = depths.find(({ name }) => name === best);
  return depth ? { depth, small } : { depth: small };
}

/** A stereo camera's left and right are its eyes, and look the same way as it does. */
const isEyeOf = (folder: string, other: string): boolean =>
  posix.dirname(folder) === other && /\/(?:left|right)\w*$/.test(folder);

function namesOf(folders: string[]): string[] {
  const names: string[] = [];
  for (const folder of folders) {
    const words = folder.replace('rear', 'back').split(/[/_]/);
    const side = SIDES.find((candidate) => words.includes(candidate));
    const own = posix.basename(folder).slice(0, 36) || 'camera';
    const name = side ?? (folders.length === 1 ? 'front' : own);
    names.push(names.includes(name) ? `${own}_${names.length + 1}` : name);
  }
  return names;
}
