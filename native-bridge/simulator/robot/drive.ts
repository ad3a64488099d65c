import { advance, clamp, wrapAngle, type Pose } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { TICK } from './time.ts';

/** Metres a second forwards, and radians a second to the left. */
export interface Velocity {
  linear: number;
  angular: number;
}

export const STILL: Velocity = { linear: 0, angular: 0 };

export const withinLimits = ({ linear, angular }: Velocity): Velocity => ({
  linear: clamp(linear, -BODY.maxSpeed, BODY.maxSpeed),
  angular: clamp(angular, -BODY.maxTurnRate, BODY.maxTurnRate),
});

/** Where a differential drive is after some share of a tick: along the chord of its arc. */
export function alongArc(from: Pose, { linear, angular }: Velocity, share = 1): Pose {
  const halfTurn = (angular * TICK * share) / 2;
  const chord = linear * TICK * share * (halfTurn === 0 ? 1 : Math.sin(halfTurn) / halfTurn);
  return {
    ...advance(from, from.yaw + halfTurn, chord),
    yaw: wrapAngle(from.yaw + 2 * halfTurn),
  };
}
