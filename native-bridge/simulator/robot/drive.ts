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

/** The most that each part of a velocity can change in a second. */
export type Acceleration = Velocity;

export const WEIGHTLESS: Acceleration = { linear: Infinity, angular: Infinity };
export const HEAVY: Acceleration = { linear: 0.8, angular: 2.5 };

/** As near to a wanted velocity as one tick allows. */
export function towards(now: Velocity, wanted: Velocity, most: Acceleration): Velocity {
  const step = (part: keyof Velocity) =>
    clamp(wanted[part], now[part] - most[part] * TICK, now[part] + most[part] * TICK);
  return { linear: step('linear'), angular: step('angular') };
}

/** The rate that covers a distance or an angle in some ticks, or less if it could not then stop. */
export function rateToCover(gap: number, ticks: number, acceleration: number): number {
  const rate = gap / (ticks * TICK);
  if (acceleration === Infinity) return rate;
  const halfStep = (acceleration * TICK) / 2;
  const most = Math.sqrt(halfStep ** 2 + 2 * acceleration * Math.abs(gap)) - halfStep;
  return clamp(rate, -most, most);
}

/** Where a differential drive is after some share of a tick: along the chord of its arc. */
export function alongArc(from: Pose, { linear, angular }: Velocity, share = 1): Pose {
  const halfTurn = (angular * TICK * share) / 2;
  const chord = linear * TICK * share * (halfTurn === 0 ? 1 : Math.sin(halfTurn) / halfTurn);
  return {
    ...advance(from, from.yaw + halfTurn, chord),
    yaw: wrapAngle(from.yaw + 2 * halfTurn),
  };
}
