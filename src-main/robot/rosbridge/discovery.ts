import { z } from 'zod';
import { Driver, Profile, type Corrections, type Offered } from '../../api/profile.ts';
import { clamp } from '../../geometry/pose.ts';
import { RobotFault } from '../robot.ts';
import type { Connection } from './connection.ts';
import { chooseCameras } from './discovery/cameras.ts';
import { isListenedTo, list, typeOf, type Listing } from './discovery/listing.ts';
import { overhear } from './discovery/overhear.ts';
import { findRobots, VELOCITY_NAMES } from './discovery/robots.ts';
import { chooseMapService, chooseTopics, Share } from './discovery/topics.ts';
import { absolute, likeliest, relative } from './names.ts';

/** Generous for a robot that does not say: a TurtleBot 4 has a radius of 0.17 m. */
const USUAL_BODY = { radius: 0.25, height: 1.2, maxSpeed: 0.5, maxTurnRate: 1.2 };
/** What only rosapi or the operator can tell, and a robot must not be driven in ignorance of. */
const ESSENTIALS = ['ros', 'velocity', 'velocityIsStamped', 'navigation', 'map', 'scan'] as const;
const FOOTPRINTS = [/local_costmap\/(?:published_)?footprint$/, /costmap\/published_footprint$/];

/** What a simulator says of itself at `/evolife/capabilities`. */
const Declared = z.object({
  /** Time passes only when we step it. */
  lockstep: z.boolean(),
  radius: z.number().positive(),
  height: z.number().positive(),
  /** The highest step that it takes on stairs. */
  climb: z.number().min(0).max(0.5).default(0),
  stride: z
    .object({ metres: z.number().min(0.05).max(1), degrees: z.number().min(1).max(90) })
    .optional(),
  /** Names a map frame that is the same on every connection; empty if it is not. */
  frame_id: z.string().default(''),
  frame_name: z.string().max(200),
  driver: Driver.optional(),
  doors: z.array(z.object({ name: z.string(), x: z.number(), y: z.number() })).default([]),
});

export interface Discovery {
  /** With the corrections applied. */
  profile: Profile;
  /** What the corrections replaced. */
  found: Profile;
  offered: Offered;
  declared: z.infer<typeof Declared> | null;
  hasRosapi: boolean;
  distro: string | null;
  mapService: string | null;
  /** In metres, if the robot publishes one. */
  footprintRadius: number | null;
}

export class SeveralRobots extends RobotFault {
  readonly offered: Offered;

  constructor(offered: Offered) {
    const choices = offered.namespaces.map((namespace) => namespace || '/').join(', ');
    super(`Several robots share this bridge. Choose a namespace: ${choices}.`);
    this.offered = offered;
  }
}

export class NoRosapi extends RobotFault {
  constructor(lacking: string[]) {
    super(`rosapi does not answer, and the profile does not give ${lacking.join(', ')}.`);
  }
}

/** Works out what is behind a bridge. It only asks and listens, and not for long: Stop waits for it. */
export async function discover(
  connection: Connection,
  corrections: Corrections,
): Promise<Discovery> {
  const listed = await list(connection);
  const listing = listed ?? standIn(corrections);
  const robots = await findRobots(connection, listing);
  const { topics, services, actions, distro } = listing;
  const namespaces = [...robots.keys()];
  const offered = { topics, services, actions, frames: [], namespaces };
  if (corrections.namespace === undefined && robots.size > 1) throw new SeveralRobots(offered);
  const chosen = { namespace: corrections.namespace ?? namespaces[0] ?? '' };
  const namespace = absolute(chosen, '').replace(/\/$/, '');

  const share = new Share(listing, namespace, namespaces);
  const names = chooseTopics(share, listing);
  const used = { ...names, ...corrections, namespace };
  const leads = {
    ...used,
    corrections,
    footprint: likeliest(share.ofType('geometry_msgs/PolygonStamped'), FOOTPRINTS)[0] ?? null,
    hasStatic: typeOf(listing, absolute(used, used.tfStatic)) !== undefined,
  };
  const [{ frames, radius, ...frameNames }, initialPose, declared] = await Promise.all([
    overhear(connection, leads, listing.delay),
    used.map === null ? null : findInitialPose(connection, share, listing),
    services.includes('/evolife/capabilities')
      ? connection.call('/evolife/capabilities', {}, Declared)
      : null,
  ]);

  const found: Profile = {
    ros: listing.ros,
    namespace,
    ...USUAL_BODY,
    ...(radius !== null && { radius: plannable(radius) }),
    ...(declared && { radius: declared.radius, height: declared.height }),
    ...chooseControls(share, listing, robots.get(namespace) ?? [], corrections),
    ...(declared?.driver && { driver: declared.driver }),
    ...frameNames,
    ...names,
    initialPose,
    cameras: chooseCameras(share),
  };
  return {
    profile: { ...found, ...corrections, namespace },
    found,
    offered: { ...offered, frames },
    declared,
    hasRosapi: listed !== null,
    distro,
    mapService: chooseMapService(share, listing),
    footprintRadius: radius,
  };
}

function standIn(corrections: Corrections): Listing {
  const lacking = ESSENTIALS.filter((field) => corrections[field] === undefined);
  if (!corrections.ros || lacking.length > 0) throw new NoRosapi(lacking);
  return { topics: [], services: [], actions: [], ros: corrections.ros, distro: null, delay: 0 };
}

/** What follows from a corrected field, such as a topic's type, follows from the correction. */
function chooseControls(
  share: Share,
  listing: Listing,
  velocities: string[],
  corrections: Corrections,
): Pick<Profile, 'driver' | 'navigation' | 'velocity' | 'velocityIsStamped'> {
  const ros = corrections.ros ?? listing.ros;
  const action = ros === 1 ? 'move_base' : 'navigate_to_pose';
  const navigation = listing.actions.includes(absolute(share, action)) ? action : null;
  const [first = null, rival] = likeliest(
    velocities.map((name) => relative(share, name)),
    VELOCITY_NAMES,
  );
  // Of two that are equally likely, either might be another machine's.
  const velocity = rival ? null : (first ?? (navigation && 'cmd_vel'));

  const used = { navigation, velocity, ...corrections };
  const type = used.velocity && typeOf(listing, absolute(share, used.velocity));
  return {
    driver: !used.navigation ? 'cmd_vel' : ros === 1 ? 'move_base' : 'nav2',
    navigation,
    velocity,
    velocityIsStamped: type === 'geometry_msgs/TwistStamped',
  };
}

async function findInitialPose(
  connection: Connection,
  share: Share,
  listing: Listing,
): Promise<string | null> {
  if (share.shows(/\/amcl_pose$/)) return 'initialpose';
  const topic = absolute(share, 'initialpose');
  if (typeOf(listing, topic) === undefined) return null;
  return (await isListenedTo(connection, listing, topic)) === false ? null : 'initialpose';
}

function plannable(radius: number): number {
  const { minValue, maxValue } = Profile.shape.radius;
  // Up to a whole centimetre, but not for the rounding of a float32.
  return clamp(Math.ceil(100 * radius - 0.01) / 100, minValue!, maxValue!);
}
