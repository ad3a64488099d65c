import {
  distance,
  fromFrame,
  headingTo,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import type { Level } from './rmf-file.ts';

/** How a level's drawing lies in the building: `scale` is in metres per unit of the drawing. */
export interface DrawingFrame extends Pose {
  scale: number;
  /** -1 for an image, whose y runs downwards. */
  up: 1 | -1;
}

export const IN_METRES: DrawingFrame = { x: 0, y: 0, yaw: 0, scale: 1, up: 1 };

export const place = (frame: DrawingFrame, { x, y }: Point): Point =>
  fromFrame(frame, { x: x * frame.scale, y: y * frame.scale * frame.up });

const mean = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** The frame of an image, from its level's own measurements, if it has any. */
export function measuredFrame({ measurements, vertices }: Level): DrawingFrame | undefined {
  const scales = measurements
    .map((line) => line.distance / distance(vertices[line.from]!, vertices[line.to]!))
    .filter(Number.isFinite);
  return scales.length > 0 ? { x: 0, y: 0, yaw: 0, scale: mean(scales), up: -1 } : undefined;
}

/** The frame that lays a level's fiducials on the reference level's, if they share two or more. */
export function fittedFrame(
  level: Level,
  reference: Level,
  referenceFrame: DrawingFrame,
): DrawingFrame | undefined {
  const pairs = level.fiducials.flatMap((mark) => {
    const twin = reference.fiducials.find(({ name }) => name === mark.name);
    return twin ? { drawn: { x: mark.x, y: -mark.y }, real: place(referenceFrame, twin) } : [];
  });
  const lines = pairs
    .flatMap((a, i) => pairs.slice(0, i).map((b) => [a, b] as const))
    .map(([a, b]) => ({
      stretch: distance(a.drawn, b.drawn) / distance(a.real, b.real),
      turn: headingTo(a.real, b.real) - headingTo(a.drawn, b.drawn),
    }))
    .filter(({ stretch }) => stretch > 0 && stretch < Infinity);
  if (lines.length === 0) return undefined;

  const scale = 1 / mean(lines.map(({ stretch }) => stretch));
  const turns = lines.map(({ turn }) => turn);
  const yaw = Math.atan2(mean(turns.map(Math.sin)), mean(turns.map(Math.cos)));
  const shift = (axis: 'x' | 'y'): number =>
    mean(
      pairs.map(({ drawn, real }) => real[axis] - place({ ...IN_METRES, yaw, scale }, drawn)[axis]),
    );
  return { x: shift('x'), y: shift('y'), yaw, scale, up: -1 };
}
