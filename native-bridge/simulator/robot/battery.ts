import { clamp, type Point } from '../../../src-main/geometry/pose.ts';
import { distanceTo, furnitureFootprint, type Footprint } from '../worlds/footprint.ts';
import type { World } from '../worlds/world.ts';
import { TICK } from './time.ts';

const FULL = 100;
const PERCENT_A_METRE = 0.01;
const PERCENT_A_SECOND = 1;
/** From the robot's centre to a dock's outline. */
const CHARGES_WITHIN = 0.6;

export type Charging = 'charging' | 'discharging' | 'full';

/** Drains with distance alone, and stops nothing when it is empty. */
export class Battery {
  percent = FULL;
  readonly #docks: Footprint[];

  constructor({ furniture }: World) {
    this.#docks = furniture.filter(({ kind }) => kind === 'charging dock').map(furnitureFootprint);
  }

  stateAt(robot: Point): Charging {
    if (this.#docks.every((dock) => distanceTo(dock, robot) > CHARGES_WITHIN)) return 'discharging';
    return this.percent < FULL ? 'charging' : 'full';
  }

  tick(robot: Point, metres: number): void {
    const change =
      this.stateAt(robot) === 'discharging' ? -metres * PERCENT_A_METRE : PERCENT_A_SECOND * TICK;
    this.percent = clamp(this.percent + change, 0, FULL);
  }
}
