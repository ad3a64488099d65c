import { bearingTo, degrees, distance, type Point, type Pose } from '../geometry/pose.ts';

const DIRECTIONS = [
  'ahead',
  'ahead and to the left',
  'to the left',
  'behind and to the left',
  'behind',
  'behind and to the right',
  'to the right',
  'ahead and to the right',
];

/** To the centimetre, which is all that a reader of feedback can use. */
export const rounded = (length: number): number => Math.round(length * 100) / 100;

export const metres = (length: number): string => `${length.toFixed(length < 1 ? 2 : 1)} m`;

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Where something is from the robot: metres, and whole degrees to the left. */
export interface Relative {
  distance: number;
  bearing: number;
}

export const relative = (pose: Pose, point: Point): Relative => ({
  distance: rounded(distance(pose, point)),
  bearing: Math.round(degrees(bearingTo(pose, point))),
});

/** Such as "4.2 m ahead and to the left". */
export function inWords({ distance, bearing }: Relative): string {
  return `${metres(distance)} ${DIRECTIONS[(Math.round(bearing / 45) + 8) % 8]!}`;
}
