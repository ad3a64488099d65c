import type { Pose, Robot } from '../../src-main/api/records.ts';
import { secondsSince } from '../client/clock.ts';
import { live } from '../client/live.svelte.ts';

/** As many as hues.css has. */
const HUES = 6;

/** A class that turns whatever is blue inside it to this robot's own colour. */
export const hueOf = (robotId: string): string =>
  `hue-${live.robots.findIndex(({ id }) => id === robotId) % HUES}`;

export const poseOf = (robot: Robot): Pose | null => live.telemetry[robot.id]?.pose ?? robot.pose;

/** Whether the robot may no longer be where it is drawn. */
export const isGhost = (robot: Robot): boolean =>
  live.linkOf(robot) !== 'online' || !robot.localised;

/** `poseAt` is sent as a robot turns into a ghost, which cannot happen if the console itself goes. */
export const secondsUnseen = (robot: Robot): number | null =>
  live.offline || robot.poseAt === null ? live.poseAge(robot) : secondsSince(robot.poseAt);
