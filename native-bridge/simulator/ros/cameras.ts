import sharp from 'sharp';
import type { CameraModel } from '../models.ts';
import { CAMERA_YAWS, cameraOn, FULL_LENS, type Lens } from '../robot/cameras.ts';
import { disturb, normalDeviates } from '../robot/noise.ts';
import { ticksIn } from '../robot/time.ts';
import type { Graph } from '../rosbridge/graph.ts';
import type { TopicSpec } from '../rosbridge/topic.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';
import { every, type Scheduled } from './schedule.ts';

interface DepthNoise {
  share: number;
  seed: number;
}

const FRAME_TICKS = ticksIn(0.2);
const JPEG_QUALITY = 85;

function blueFirst(rgb: Uint8Array): Uint8Array {
  const bgr = new Uint8Array(rgb);
  for (let red = 0; red < rgb.length; red += 3) {
    bgr[red] = rgb[red + 2]!;
    bgr[red + 2] = rgb[red]!;
  }
  return bgr;
}

const inMetres = (millimetres: Uint16Array): Float32Array =>
  new Float32Array(millimetres).map((depth) => (depth === 0 ? NaN : depth / 1000));

/** Every camera's depth, then their detections, then their colour: what steers comes first. */
export function offerCameras(graph: Graph, robot: Robot, noise: DepthNoise): Scheduled[] {
  const { model } = robot;
  const cameras = model.cameras.map((camera) => cameraTopics(robot, camera, noise));
  return (['depth', 'detections', 'colour'] as const)
    .flatMap((kind) => cameras.flatMap((topics) => topics[kind]))
    .map((spec) =>
      every(FRAME_TICKS, graph.addTopic({ ...spec, name: model.namespace + spec.name })),
    );
}

function cameraTopics({ simulation, now, notices }: Robot, camera: CameraModel, noise: DepthNoise) {
  const { scene } = simulation;
  const header = () => ros.header(now(), camera.frame);
  const view = (lens: Lens) => cameraOn(simulation.pose, CAMERA_YAWS[camera.name], lens);

  const stream = (
    { path, encoding }: { path: string; encoding: string },
    lens: Lens,
    render: () => ArrayBufferView,
  ): TopicSpec[] => [
    {
      name: `${path}/camera_info`,
      type: 'sensor_msgs/msg/CameraInfo',
      read: () => ros.cameraInfo(header(), lens),
    },
    {
      name: `${path}/image_raw`,
      type: 'sensor_msgs/msg/Image',
      delivery: 'bulk',
      read: () => ros.image(header(), lens, encoding, render()),
    },
  ];

  // The raw and the compressed topic share one rendering.
  let picture: { tick: number; pixels: Uint8Array } | undefined;
  function colour(): Uint8Array {
    if (picture?.tick !== simulation.ticks) {
      picture = { tick: simulation.ticks, pixels: scene.colour(view(FULL_LENS)) };
    }
    return picture.pixels;
  }

  const compressed: TopicSpec = {
    name: `${camera.colour.path}/image_raw/compressed`,
    type: 'sensor_msgs/msg/CompressedImage',
    delivery: 'bulk',
    async read() {
      const taken = header();
      const raw = { width: FULL_LENS.width, height: FULL_LENS.height, channels: 3 } as const;
      const jpeg = await sharp(colour(), { raw }).jpeg({ quality: JPEG_QUALITY }).toBuffer();
      return ros.compressedImage(taken, jpeg);
    },
  };
  const detections = (name: string): TopicSpec => ({
    name,
    type: 'vision_msgs/msg/Detection2DArray',
    read() {
      const frame = `${camera.name} ${simulation.ticks}`;
      const seen = scene.detect(view(FULL_LENS), (solid) => notices(frame, solid));
      return ros.detections(header(), seen);
    },
  });

  return {
    depth: camera.depth.flatMap((depth) =>
      stream(depth, depth.lens, () => {
        const millimetres = scene.depth(view(depth.lens));
        if (noise.share > 0)
          disturb(
            millimetres,
            noise.share,
            normalDeviates(noise.seed, depth.path, simulation.ticks),
          );
        return depth.encoding === '32FC1' ? inMetres(millimetres) : millimetres;
      }),
    ),
    detections: camera.detections ? [detections(camera.detections)] : [],
    colour: [
      ...stream(camera.colour, FULL_LENS, () =>
        camera.colour.encoding === 'bgr8' ? blueFirst(colour()) : colour(),
      ),
      ...(camera.colour.compressed ? [compressed] : []),
    ],
  };
}
