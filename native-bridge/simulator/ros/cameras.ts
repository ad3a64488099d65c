import sharp from 'sharp';
import {
  CAMERA_YAWS,
  cameraOn,
  FULL_LENS,
  SMALL_LENS,
  type CameraName,
  type Lens,
} from '../robot/cameras.ts';
import type { Simulation } from '../robot/simulation.ts';
import { ticksIn } from '../robot/time.ts';
import type { Graph } from '../rosbridge/graph.ts';
import type { TopicSpec } from '../rosbridge/topic.ts';
import * as ros from './messages.ts';
import { every, type Scheduled } from './schedule.ts';

const FRAME_TICKS = ticksIn(0.2);
const JPEG_QUALITY = 85;

export const opticalFrame = (camera: string): string => `camera_${camera}_optical`;

/** Every camera's depth, then their detections, then their colour: what steers comes first. */
export function offerCameras(
  graph: Graph,
  simulation: Simulation,
  names: readonly CameraName[],
): Scheduled[] {
  const cameras = names.map((name) => cameraTopics(simulation, name, CAMERA_YAWS[name]));
  return (['depth', 'detections', 'colour'] as const)
    .flatMap((kind) => cameras.flatMap((topics) => topics[kind]))
    .map((spec) => every(FRAME_TICKS, graph.addTopic(spec)));
}

function cameraTopics(simulation: Simulation, name: string, yaw: number) {
  const { scene } = simulation;
  const header = () => ros.header(simulation.time, opticalFrame(name));
  const view = (lens: Lens) => cameraOn(simulation.pose, yaw, lens);

  const stream = (
    path: string,
    lens: Lens,
    render: () => Uint8Array | Uint16Array,
  ): TopicSpec[] => [
    {
      name: `/camera/${name}/${path}/camera_info`,
      type: 'sensor_msgs/msg/CameraInfo',
      read: () => ros.cameraInfo(header(), lens),
    },
    {
      name: `/camera/${name}/${path}/image_raw`,
      type: 'sensor_msgs/msg/Image',
      delivery: 'bulk',
      read: () => ros.image(header(), lens, render()),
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
    name: `/camera/${name}/color/image_raw/compressed`,
    type: 'sensor_msgs/msg/CompressedImage',
    delivery: 'bulk',
    async read() {
      const taken = header();
      const raw = { width: FULL_LENS.width, height: FULL_LENS.height, channels: 3 } as const;
      const jpeg = await sharp(colour(), { raw }).jpeg({ quality: JPEG_QUALITY }).toBuffer();
      return ros.compressedImage(taken, jpeg);
    },
  };
  const detections: TopicSpec = {
    name: `/camera/${name}/detections`,
    type: 'vision_msgs/msg/Detection2DArray',
    read: () => ros.detections(header(), scene.detect(view(FULL_LENS))),
  };

  return {
    depth: [
      ...stream('depth_small', SMALL_LENS, () => scene.depth(view(SMALL_LENS))),
      ...stream('depth', FULL_LENS, () => scene.depth(view(FULL_LENS))),
    ],
    detections: [detections],
    colour: [...stream('color', FULL_LENS, colour), compressed],
  };
}
