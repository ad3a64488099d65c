import type { Intrinsics } from '../robot.ts';
import type { Connection } from './connection.ts';
import type { Discovery } from './discovery.ts';
import { cameraInfo } from './messages/images.ts';
import { absolute } from './names.ts';

export interface ImageStream {
  topic: string;
  isCompressed: boolean;
  intrinsics: Intrinsics;
}

export interface Camera {
  name: string;
  colour: ImageStream;
  /** Smallest first: that one is enough for mapping, and cheapest to stream. */
  depth: ImageStream[];
  detections: string | null;
}

/** A camera that sends no CameraInfo is left out, and the robot works without it. */
export async function openCameras(
  connection: Connection,
  { profile, offered }: Discovery,
): Promise<Camera[]> {
  const stream = async (image: string | null, info: string | null): Promise<ImageStream[]> => {
    if (!image || !info) return [];
    const topic = absolute(profile, image);
    const intrinsics = await connection.next(cameraInfo(absolute(profile, info))).catch(() => null);
    const type = offered.topics.find(({ name }) => name === topic)?.type;
    return intrinsics
      ? [{ topic, isCompressed: type === 'sensor_msgs/CompressedImage', intrinsics }]
      : [];
  };
  const cameras = profile.cameras.map(async (camera): Promise<Camera[]> => {
    const [[colour], small, full] = await Promise.all([
      stream(camera.colour, camera.colourInfo),
      stream(camera.smallDepth, camera.smallDepthInfo),
      stream(camera.depth, camera.depthInfo),
    ]);
    const detections = camera.detections && absolute(profile, camera.detections);
    return colour ? [{ name: camera.name, colour, depth: [...small, ...full], detections }] : [];
  });
  return (await Promise.all(cameras)).flat();
}
