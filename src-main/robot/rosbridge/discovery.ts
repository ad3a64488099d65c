import { z } from 'zod';
import { Driver, type Corrections, type Offered, type Profile } from '../../api/profile.ts';
import { RobotFault } from '../robot.ts';
import { discoverCameras } from './camera-discovery.ts';
import type { Connection } from './connection.ts';
import { transforms } from './messages/space.ts';
import { absolute } from './names.ts';

/** Generous for a robot that does not say: a TurtleBot 4 has a radius of 0.17 m. */
const USUAL_BODY = { radius: 0.25, height: 1.2, maxSpeed: 0.5, maxTurnRate: 1.2 };

const Names = z.array(z.string());

/** What a simulator says of itself at `/evolife/capabilities`. */
const Declared = z.object({
  /** Time passes only when we step it. */
  lockstep: z.boolean(),
  radius: z.number().positive(),
  height: z.number().positive(),
  /** Names a map frame that is the same on every connection; empty if it is not. */
  frame_id: z.string().default(''),
  frame_name: z.string().max(200),
  driver: Driver.optional(),
  doors: z.array(z.object({ name: z.string(), x: z.number(), y: z.number() })).default([]),
});
export type Declared = z.infer<typeof Declared>;

export interface Discovery {
  /** With the corrections applied. */
  profile: Profile;
  offered: Offered;
  declared: Declared | null;
}

export async function discover(
  connection: Connection,
  corrections: Corrections,
): Promise<Discovery> {
  const [{ topics, types }, { services }, { action_servers: actions }] = await Promise.all([
    connection.call('/rosapi/topics', {}, z.object({ topics: Names, types: Names })),
    connection.call('/rosapi/services', {}, z.object({ services: Names })),
    connection.call('/rosapi/action_servers', {}, z.object({ action_servers: Names })),
  ]);
  const listed = topics.map((name, i) => ({ name, type: types[i]?.replace('/msg/', '/') ?? '' }));
  const anyOfType = (type: string): string[] =>
    listed.filter((topic) => topic.type === type).map(({ name }) => name);
  const stamped = anyOfType('geometry_msgs/TwistStamped');
  const namespaces = namespacesOf([...anyOfType('geometry_msgs/Twist'), ...stamped]);
  if (corrections.namespace === undefined && namespaces.length > 1) {
    throw new RobotFault(
      `Several robots share this bridge. Choose a namespace: ${namespaces.join(', ')}.`,
    );
  }
  const namespace = corrections.namespace ?? namespaces[0] ?? '';
  const own = (name: string): string => absolute({ namespace }, name);
  const ofType = (type: string): string[] =>
    anyOfType(type).filter((topic) => topic.startsWith(own('x').slice(0, -1)));
  const ownOrShared = (type: string, name: string): string | null =>
    [name, `/${name}`].find((topic) => anyOfType(type).includes(own(topic))) ?? null;

  const declared = services.includes('/evolife/capabilities')
    ? await connection.call('/evolife/capabilities', {}, Declared)
    : null;
  const ros = types.some((type) => type.includes('/msg/')) ? 2 : 1;
  const action = ros === 1 ? 'move_base' : 'navigate_to_pose';
  const navigation = actions.includes(own(action)) ? action : null;
  const tf = ownOrShared('tf2_msgs/TFMessage', 'tf') ?? '/tf';
  const { transforms: joints } = await connection.next(transforms(own(tf)));
  const frames = joints.map(({ child_frame_id }) => child_frame_id);
  const map = ownOrShared('nav_msgs/OccupancyGrid', 'map');
  const profile: Profile = {
    ros,
    namespace,
    ...USUAL_BODY,
    ...(declared && { radius: declared.radius, height: declared.height }),
    driver: declared?.driver ?? (!navigation ? 'cmd_vel' : ros === 1 ? 'move_base' : 'nav2'),
    navigation,
    velocity: namespaces.length > 0 || navigation ? 'cmd_vel' : null,
    velocityIsStamped: stamped.includes(own(corrections.velocity ?? 'cmd_vel')),
    mapFrame: 'map',
    odomFrame: 'odom',
    baseFrame: frames.some((frame) => frame.endsWith('base_footprint'))
      ? 'base_footprint'
      : 'base_link',
    tf,
    tfStatic: ownOrShared('tf2_msgs/TFMessage', 'tf_static') ?? '/tf_static',
    odometry: ownOrShared('nav_msgs/Odometry', 'odom'),
    map,
    mapGrows: [...topics, ...services].some((name) => /\/slam_(?:toolbox|gmapping)\//.test(name)),
    initialPose: map && 'initialpose',
    scan: ofType('sensor_msgs/LaserScan')[0] ?? null,
    battery: ofType('sensor_msgs/BatteryState')[0] ?? null,
    doorStates: anyOfType('rmf_door_msgs/DoorState')[0] ?? null,
    doorRequests: anyOfType('rmf_door_msgs/DoorState').length > 0 ? '/adapter_door_requests' : null,
    cameras: discoverCameras(ofType),
    ...corrections,
  };
  return { profile, declared, offered: { topics: listed, services, actions, frames, namespaces } };
}

/** Those of the `cmd_vel` topics nearest to the root. */
function namespacesOf(twists: string[]): string[] {
  const byDepth = Map.groupBy(
    twists.filter((topic) => topic.endsWith('/cmd_vel')),
    (topic) => topic.split('/').length,
  );
  const nearest = byDepth.get(Math.min(...byDepth.keys())) ?? [];
  return nearest.map((topic) => topic.replace(/\/cmd_vel$/, ''));
}
