import { z } from 'zod';
import type { PersistentFrame } from '../../memory/floors.ts';
import { RobotFault, type Body } from '../robot.ts';
import { discoverCameras, type CameraProfile } from './camera-discovery.ts';
import type { Connection } from './connection.ts';

/** What a robot offers, and under which names. */
export interface Profile {
  ros: 1 | 2;
  body: Body;
  transforms: { moving: string; fixed: string };
  /** The names that each frame may have, the likeliest first. */
  frames: { map: string[]; base: string[] };
  velocity: { topic: string; isStamped: boolean };
  map: string | null;
  scan: string | null;
  cameras: CameraProfile[];
  /** The actions that move the robot, whose goals Stop cancels. */
  motionActions: string[];
  /** Time passes only when we step it. */
  lockstep: boolean;
  persistentFrame: PersistentFrame | null;
  opensDoors: boolean;
}

/** Generous for a robot that does not say: a TurtleBot 4 has a radius of 0.17 m. */
const USUAL_BODY: Body = { radius: 0.25, height: 1.2 };
const MOTION_ACTIONS = [
  'move_base',
  'navigate_to_pose',
  'navigate_through_poses',
  'follow_waypoints',
  'follow_path',
  'drive_on_heading',
  'backup',
  'spin',
];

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
  const anyOfType = (type: string): string[] =>
    topics.filter((_, i) => types[i]?.replace('/msg/', '/') === type);
  const stamped = anyOfType('geometry_msgs/TwistStamped');
  const velocity = velocityTopic([...anyOfType('geometry_msgs/Twist'), ...stamped]);
  const namespace = velocity.replace(/\/cmd_vel$/, '');
  const ofType = (type: string): string[] =>
    anyOfType(type).filter((topic) => topic.startsWith(`${namespace}/`));
  /** Robots in namespaces may still share one map and one TF tree. */
  const ownOrShared = (type: string, name: string): string | undefined =>
    [namespace + name, name].find((topic) => anyOfType(type).includes(topic));
  const frames = (...names: string[]): string[] => [
    ...(namespace ? names.map((name) => `${namespace.slice(1)}/${name}`) : []),
    ...names,
  ];

  const declared = services.includes('/evolife/capabilities')
    ? await connection.call('/evolife/capabilities', {}, Capabilities)
    : null;
  const scans = ofType('sensor_msgs/LaserScan');
  return {
    ros: types.some((type) => type.includes('/msg/')) ? 2 : 1,
    body: declared ? { radius: declared.radius, height: declared.height } : USUAL_BODY,
    transforms: {
      moving: ownOrShared('tf2_msgs/TFMessage', '/tf') ?? '/tf',
      fixed: ownOrShared('tf2_msgs/TFMessage', '/tf_static') ?? '/tf_static',
    },
    // The footprint is on the floor, and so says how high the floor is.
    frames: { map: frames('map'), base: frames('base_footprint', 'base_link') },
    velocity: { topic: velocity, isStamped: stamped.includes(velocity) },
    map: ownOrShared('nav_msgs/OccupancyGrid', '/map') ?? null,
    scan: scans.find((topic) => topic === `${namespace}/scan`) ?? scans[0] ?? null,
    cameras: await discoverCameras(connection, ofType),
    motionActions: MOTION_ACTIONS.map((name) => `${namespace}/${name}`).filter((name) =>
      actions.includes(name),
    ),
    lockstep: declared?.lockstep ?? false,
    persistentFrame: declared?.frame_id
      ? { id: declared.frame_id, name: declared.frame_name }
      : null,
    opensDoors: services.includes('/evolife/open_door'),
  };
}

/** The `cmd_vel` nearest to the root. A guess between two robots could move the wrong one. */
function velocityTopic(twists: string[]): string {
  const byDepth = Map.groupBy(
    twists.filter((topic) => topic.endsWith('/cmd_vel')),
    (topic) => topic.split('/').length,
  );
  const [topic, ...rivals] = byDepth.get(Math.min(...byDepth.keys())) ?? [];
  if (!topic) throw new RobotFault('The robot takes no Twist or TwistStamped on a cmd_vel topic.');
  if (rivals.length > 0) {
    throw new RobotFault(
      `Several robots share this bridge (${[topic, ...rivals].join(', ')}). Give each its own.`,
    );
  }
  return topic;
}
