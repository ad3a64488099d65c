import { posix } from 'node:path';
import type { Connection } from '../connection.ts';
import { isListenedTo, ofType, type Listing } from './listing.ts';

/** Ways into a base. The first are a twist_mux's inputs, which leave its joystick and e-stop in charge. */
export const VELOCITY_NAMES = [
  /^cmd_vel$/,
  /^(?:nav_vel|\w*mux\/input\/navi\w*)$/,
  /^cmd_vel_(?:un)?stamped$/,
  /\/cmd_vel$/,
  /\/(?:cmd_vel_(?:un)?stamped|commands\/velocity)$/,
];
const VELOCITY = /\/(?:cmd_vel(?:_(?:un)?stamped)?|nav_vel|input\/navi\w*|commands\/velocity)$/;
const HAND_CONTROL = /\/\w*(?:teleop|joy|marker_server|keyboard)\w*\//;
/** The end of a name that is a part of a robot, and never a robot. */
const PART =
  /(?:\/(?:\w*(?:controller|_cont|mux|smoother|driver)|diff_?drive|(?:mobile_|move_)?base|platform|commands|input))+$/;
const MOST_ASKED = 8;

/** The robots on a bridge by namespace, each with the topics by which it may be driven. */
export async function findRobots(
  connection: Connection,
  listing: Listing,
): Promise<Map<string, string[]>> {
  const velocities = listing.topics
    // ROS 1 may not know the type of a topic that has only subscribers.
    .filter(({ type }) => /^(?:geometry_msgs\/Twist(?:Stamped)?)?$/.test(type))
    .map(({ name }) => name)
    .filter((name) => VELOCITY.test(name) && !HAND_CONTROL.test(name));
  const navigating = listing.actions.filter(isNavigation).map(holderOf);
  const moving = ofType(listing, 'nav_msgs/Odometry').map(holderOf);
  const seeing = ofType(listing, 'sensor_msgs/LaserScan').map(holderOf);
  const embodied = new Set([...navigating, ...moving, ...seeing]);

  /** `/stretch/cmd_vel` beside `/odom` is the root's, but `/tb1/cmd_vel` beside `/tb1/odom` is not. */
  const homeOf = (topic: string): string => {
    for (let home = holderOf(topic); ; home = holderOf(home)) {
      if (embodied.has(home)) return home;
      if (home === '') return holderOf(topic);
    }
  };
  const isInDoubt = velocities.length > 1 && velocities.length <= MOST_ASKED;
  const heard = await Promise.all(
    velocities.map(async (topic) => (isInDoubt ? isListenedTo(connection, listing, topic) : null)),
  );
  const live = velocities.filter((_, i) => heard[i] !== false);
  const driven = Map.groupBy(live.length > 0 ? live : velocities, homeOf);

  // A robot whose base is off for now is still one that could be mistaken for its neighbour.
  const namespaces = new Set([
    ...driven.keys(),
    ...velocities.map(homeOf).filter((home) => embodied.has(home)),
    ...navigating,
    ...moving.filter((home) => seeing.includes(home)),
  ]);
  const found = namespaces.size > 0 ? [...namespaces] : moving.slice(0, 1);
  return new Map(found.sort().map((namespace) => [namespace, driven.get(namespace) ?? []]));
}

const isNavigation = (action: string): boolean => /\/(?:move_base|navigate_to_pose)$/.test(action);

const holderOf = (name: string): string => posix.dirname(name).replace(/\/$/, '').replace(PART, '');
