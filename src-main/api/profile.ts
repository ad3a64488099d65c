import { z } from 'zod';

/** As in ROS, a name without a leading slash is in the robot's namespace. */
const rosName = z
  .string()
  .trim()
  .max(200)
  .regex(/^\/?\w+(?:\/\w+)*$/, 'must be a ROS name, such as scan or /robot1/scan');
/** Tried with the namespace as a prefix, and then without. */
const frame = z
  .string()
  .trim()
  .max(200)
  .regex(/^\/?[\w.-]+(?:\/[\w.-]+)*$/, 'must be a TF frame, such as base_link');

export const CameraProfile = z.strictObject({
  /** `front`, `left`, `back` and `right` are understood as directions. */
  name: z
    .string()
    .trim()
    .regex(/^[\w-]{1,40}$/, 'must be one word, such as front'),
  colour: rosName,
  colourInfo: rosName,
  depth: rosName.nullable().default(null),
  depthInfo: rosName.nullable().default(null),
  /** A cheaper depth image, streamed for mapping while the robot drives. */
  smallDepth: rosName.nullable().default(null),
  smallDepthInfo: rosName.nullable().default(null),
  detections: rosName.nullable().default(null),
});
export type CameraProfile = z.infer<typeof CameraProfile>;

export const Driver = z.enum(['nav2', 'move_base', 'cmd_vel']);
export type Driver = z.infer<typeof Driver>;

/** All that the console needs to know of a kind of robot. Null is something that it lacks. */
export const Profile = z.strictObject({
  ros: z.literal([1, 2]),
  namespace: z
    .string()
    .trim()
    .max(200)
    .regex(/^\/?(?:\w+\/?)?(?:(?<=\/)\w+\/?)*$/, 'must be a ROS namespace, such as /robot1'),

  /** Metres, of a circle that holds the whole robot. */
  radius: z.number().min(0.03).max(0.9),
  height: z.number().min(0.05).max(3),
  /** Metres and radians a second, when the console steers. */
  maxSpeed: z.number().min(0.05).max(1),
  maxTurnRate: z.number().min(0.2).max(2),

  /** What follows the console's paths. */
  driver: Driver,
  /** The NavigateToPose or move_base action. */
  navigation: rosName.nullable(),
  velocity: rosName.nullable(),
  velocityIsStamped: z.boolean(),

  mapFrame: frame,
  odomFrame: frame,
  baseFrame: frame,
  tf: rosName,
  tfStatic: rosName,
  /** Stands in for TF's transform from the odometry frame, where there is none. */
  odometry: rosName.nullable(),

  map: rosName.nullable(),
  /** Whether SLAM is still making the map, so that its unknown parts are worth exploring. */
  mapGrows: z.boolean(),
  initialPose: rosName.nullable(),
  scan: rosName.nullable(),
  battery: rosName.nullable(),
  doorStates: rosName.nullable(),
  doorRequests: rosName.nullable(),
  cameras: z.array(CameraProfile).max(8),
});
export type Profile = z.infer<typeof Profile>;

/** The fields that an operator has set. The rest are discovered at every connection. */
export const Corrections = Profile.partial();
export type Corrections = z.infer<typeof Corrections>;

/** What a bridge lists, for an operator to choose from. Names are absolute, and types are `pkg/Type`. */
export const Offered = z.object({
  topics: z.array(z.object({ name: z.string(), type: z.string() })),
  services: z.array(z.string()),
  actions: z.array(z.string()),
  frames: z.array(z.string()),
  /** Those that seem to hold a robot. */
  namespaces: z.array(z.string()),
});
export type Offered = z.infer<typeof Offered>;

export const Check = z.object({
  /** Such as "Laser". */
  title: z.string(),
  /** `failed` keeps the robot from tasks; with a `warning` it works, but less well or less safely. */
  result: z.enum(['passed', 'warning', 'failed', 'skipped']),
  finding: z.string(),
  fix: z.string().nullable(),
});
export type Check = z.infer<typeof Check>;

export const Diagnosis = z.object({
  /** Whether no check failed. */
  ok: z.boolean(),
  checks: z.array(Check),
  /** With the corrections applied. Null if discovery did not get that far. */
  profile: Profile.nullable(),
  offered: Offered.nullable(),
});
export type Diagnosis = z.infer<typeof Diagnosis>;
