import type { Profile } from '../api/profile.ts';
import type { Point, Pose } from '../geometry/pose.ts';
import type { Transform, Vector } from '../geometry/transform.ts';

/** The robot or its link failed. The task pauses with this message, and may be resumed. */
export class RobotFault extends Error {}

/** A camera gave no picture. Whatever wanted one can go on without it. */
export class NoPicture extends RobotFault {}

export type Body = Pick<Profile, 'radius' | 'height' | 'maxSpeed' | 'maxTurnRate'>;

/** One move forward, and one turn. */
export interface Stride {
  metres: number;
  degrees: number;
}

export const USUAL_STRIDE: Stride = { metres: 0.25, degrees: 15 };

export interface Velocity {
  /** Metres a second. */
  forward: number;
  /** Radians a second, to the left. */
  turn: number;
}

/** A pinhole camera, with whole coordinates at the centres of pixels. */
export interface Intrinsics {
  width: number;
  height: number;
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

/** Where a camera was when it took a frame. */
export interface Viewpoint {
  camera: string;
  intrinsics: Intrinsics;
  /** From the optical frame (x right, y down, z ahead) to the floor's. */
  transform: Transform;
}

export interface Picture extends Viewpoint {
  jpeg: Buffer;
  /** When it was taken, by the robot's clock. */
  stamp: number;
}

/** Edges as shares of the picture's width and height, from its top left. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Detection {
  kind: string;
  colour: string | null;
  /** What a sign says. */
  text: string | null;
  box: Box;
}

export interface DepthView extends Viewpoint {
  /** Along the optical axis, row by row; 0 where there is no reading. Most cameras send it so. */
  millimetres: Uint16Array;
  detections: Detection[];
  /** Whether a detector searched this view, so that what it does not list was not found. */
  wasSearched?: boolean;
}

/** 0 where there is no reading, and above or below the image. */
export const metresAt = (view: DepthView, column: number, row: number): number =>
  (view.millimetres[row * view.intrinsics.width + column] ?? 0) / 1000;

/** A reading beyond what 16 bits hold stays far away, and does not wrap round to a near one. */
export const toMillimetres = (metres: number): number =>
  metres > 0 && metres < Infinity ? Math.min(0xffff, Math.round(1000 * metres)) : 0;

export interface Scan {
  stamp: number;
  /** The laser's, in the floor's frame. */
  pose: Pose & Vector;
  firstAngle: number;
  angleStep: number;
  /** NaN where there is no reading, which never means free space. */
  ranges: Float32Array;
  /** Whether no beam has either a reading or a clear "nothing in range". */
  isBlind?: boolean;
}

export interface Readings {
  scan: Scan | null;
  views: DepthView[];
}

/** What the safety gate made of a velocity. */
export interface Verdict {
  /** Null if the gate cannot judge it yet, and zero is sent. */
  velocity: Velocity | null;
  heldBy: 'obstacle' | 'zone' | 'link' | 'laser' | 'goal' | null;
}

export interface GoalOutcome {
  /** `unknown`: it has ended, and nothing says how. That is never success. */
  status: 'succeeded' | 'cancelled' | 'failed' | 'unknown';
  /** In the robot's own words; often empty. */
  reason: string;
}

/** A goal that the robot's own navigation stack was sent. */
export interface Goal {
  isAccepted: boolean;
  /** Whether we have cancelled it ourselves, so that its ending is no failure. */
  isWithdrawn?: boolean;
  outcome: GoalOutcome | null;
}

/** The right to move a robot, with the sensor streams that moving needs. */
export interface Motion {
  /** What has arrived since the last call: at most the newest of each sensor. */
  read(): Readings;
  /** Sends a velocity through the safety gate, and cancels our goal if there is one. */
  drive(velocity: Velocity): Verdict;
  /** Whether the gate lets the robot's own stack drive to a spot just now. */
  mayGoTo(spot: Point): boolean;
  /** Gives the robot's own stack a goal, in place of the last. Null if the gate holds it back. */
  goTo(pose: Pose): Promise<Goal | null>;
  /** Halts the robot and closes the streams. */
  end(): void;
}

/**
 * A robot for as long as one connection to it lasts. A reconnect makes a new one, so nothing meant
 * for the old can reach the robot late. Anything here may fail with a `RobotFault`.
 */
export interface Robot {
  readonly body: Body;
  /** Metres of the highest step that it can take; 0 for a robot that keeps to one floor. */
  readonly climb: number;
  readonly stride: Stride;
  /** The name of the robot's own navigation stack, if that follows our paths. */
  readonly stack: 'Nav2' | 'move_base' | null;
  readonly cameras: readonly string[];
  readonly hasDepth: boolean;
  /** Whether its time passes only while we wait. */
  readonly isLockstep: boolean;
  /** In the floor's frame. */
  readonly pose: Pose;
  readonly elevation: number;
  /** Seconds, by the robot's clock. */
  readonly now: number;
  /** Lets the robot's time pass. In lockstep, this is what moves the simulator on. */
  wait(seconds: number, signal: AbortSignal): Promise<void>;
  /** A reading of the present from the laser and every depth camera. */
  look(): Promise<Readings>;
  picture(camera: string): Promise<Picture>;
  /** A camera's finest depth image, or null if it has none. */
  depth(camera: string): Promise<DepthView | null>;
  startMotion(): Motion;
  /** In a simulator, has somebody open the door at this spot. Elsewhere people do that themselves. */
  standInForDoorOpener(spot: Point): Promise<void>;
}

/** What came of those cameras that gave a picture. */
export async function fromLiveCameras<T>(shots: Promise<T>[]): Promise<T[]> {
  const orNone = (shot: Promise<T>): Promise<T[]> =>
    shot.then(
      (taken) => [taken],
      (error: unknown) => (error instanceof NoPicture ? [] : Promise.reject(error as Error)),
    );
  return (await Promise.all(shots.map(orNone))).flatMap((taken) => taken);
}

export const picturesOf = (robot: Robot): Promise<Picture[]> =>
  fromLiveCameras(robot.cameras.map((camera) => robot.picture(camera)));
