import { posix } from 'node:path';
import { z } from 'zod';
import type { PersistentFrame } from '../../memory/floors.ts';
import { RobotFault, type Body, type Intrinsics } from '../robot.ts';
import type { Connection } from './connection.ts';
import { cameraInfo } from './messages.ts';

export interface ImageStream {
  topic: string;
  intrinsics: Intrinsics;
}

export interface CameraProfile {
  name: string;
  colour: ImageStream;
  /** Smallest first: that one is enough for mapping, and cheapest to stream. */
  depth: ImageStream[];
  detections: string | null;
}

/** What a robot offers, and under which names. */
export interface Profile {
  body: Body;
  mapFrame: string;
  baseFrame: string;
  velocity: string;
  map: string | null;
  scan: string | null;
  cameras: CameraProfile[];
  /** The services that cancel every goal of an action. */
  cancelServices: string[];
  /** Time passes only when we step it. */
  lockstep: boolean;
  persistentFrame: PersistentFrame | null;
  opensDoors: boolean;
}

/** Generous for a robot that does not say: a TurtleBot 4 has a radius of 0.17 m. */
const USUAL_BODY: Body = { radius: 0.25, height: 1.2 };
const MOTION_ACTIONS = ['/navigate_to_pose', '/drive_on_heading', '/backup', '/spin'];
const CAMERA_ORDER = ['front', 'left', 'back', 'right'];

const Names = z.array(z.string());
const Capabilities = z.object({
  lockstep: z.boolean(),
  radius: z.number().positive(),
  height: z.number().positive(),
  frame_id: z.string(),
  frame_name: z.string().max(200),
});

export async function discover(connection: Connection): Promise<Profile> {
  const [{ topics, types }, { services }, { action_servers: actions }] = await Promise.all([
    connection.call('/rosapi/topics', {}, z.object({ topics: Names, types: Names })),
    connection.call('/rosapi/services', {}, z.object({ services: Names })),
    connection.call('/rosapi/action_servers', {}, z.object({ action_servers: Names })),
  ]);
  const ofType = (type: string): string[] =>
    topics.filter((_, i) => types[i]?.replace('/msg/', '/') === type);
  const named = (type: string, name: string): string | null =>
    ofType(type).includes(name) ? name : null;

  const velocity = named('geometry_msgs/Twist', '/cmd_vel');
  if (!velocity) throw new RobotFault('The robot takes no geometry_msgs/Twist on /cmd_vel.');
  const declared = services.includes('/evolife/capabilities')
    ? await connection.call('/evolife/capabilities', {}, Capabilities)
    : null;

  return {
    body: declared ? { radius: declared.radius, height: declared.height } : USUAL_BODY,
    mapFrame: 'map',
    baseFrame: 'base_link',
    velocity,
    map: named('nav_msgs/OccupancyGrid', '/map'),
    scan: named('sensor_msgs/LaserScan', '/scan'),
    cameras: await discoverCameras(connection, ofType),
    cancelServices: MOTION_ACTIONS.filter((action) => actions.includes(action)).map(
      (action) => `${action}/_action/cancel_goal`,
    ),
    lockstep: declared?.lockstep ?? false,
    persistentFrame: declared?.frame_id
      ? { id: declared.frame_id, name: declared.frame_name }
      : null,
    opensDoors: services.includes('/evolife/open_door'),
  };
}

/** A camera is a namespace with `color/…/compressed` in it; its depth and detections lie beside that. */
async function discoverCameras(
  connection: Connection,
  ofType: (type: string) => string[],
): Promise<CameraProfile[]> {
  const stream = async (topic: string): Promise<ImageStream> => {
    const folder = posix.dirname(topic.replace(/\/compressed$/, ''));
    return { topic, intrinsics: await connection.next(cameraInfo(`${folder}/camera_info`)) };
  };
  const cameras = ofType('sensor_msgs/CompressedImage').flatMap((colour) => {
    const namespace = /^(.+)\/(?:color|rgb)\/[^/]+\/compressed$/.exec(colour)?.[1];
    return namespace ? [{ namespace, colour }] : [];
  });
  const profiles = await Promise.all(
    cameras.map(async ({ namespace, colour }) => {
      const inside = (type: string): string[] =>
        ofType(type).filter((topic) => topic.startsWith(`${namespace}/`));
      const depthTopics = inside('sensor_msgs/Image').filter((topic) =>
        topic.slice(namespace.length).includes('depth'),
      );
      const depth = await Promise.all(depthTopics.map(stream));
      return {
        name: posix.basename(namespace),
        colour: await stream(colour),
        depth: depth.sort((a, b) => a.intrinsics.width - b.intrinsics.width),
        detections: inside('vision_msgs/Detection2DArray')[0] ?? null,
      };
    }),
  );
  return profiles.sort((a, b) => CAMERA_ORDER.indexOf(a.name) - CAMERA_ORDER.indexOf(b.name));
}
