import type { Point } from './pose.ts';

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The rectangle round some points, with a margin on each side. */
export const boundsOf = (points: readonly Point[], margin: number): Bounds =>
  points.reduce(
    ({ left, right, bottom, top }, { x, y }) => ({
      left: Math.min(left, x - margin),
      right: Math.max(right, x + margin),
      bottom: Math.min(bottom, y - margin),
      top: Math.max(top, y + margin),
    }),
    { left: Infinity, right: -Infinity, bottom: Infinity, top: -Infinity },
  );
