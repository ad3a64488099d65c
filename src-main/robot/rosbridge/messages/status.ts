import { z } from 'zod';
import { source } from './fields.ts';

const CHARGING = 1;
/** What is not measured is NaN, which JSON makes null. */
const Measure = z.number().nullable().catch(null);

export interface Battery {
  percent: number;
  charging: boolean;
}

/** Null from a battery that does not know how full it is. */
export const batteryState = source(
  'sensor_msgs/BatteryState',
  'json',
  z
    .object({
      percentage: Measure,
      charge: Measure,
      capacity: Measure,
      power_supply_status: Measure,
    })
    .transform(({ percentage, charge, capacity, power_supply_status }): Battery | null => {
      const share = percentage ?? (charge && capacity ? charge / capacity : null);
      if (share === null || share < 0) return null;
      // The message calls for 0 to 1, but some drivers give 0 to 100 and some overshoot a little.
      const percent = Math.min(100, Math.round(share > 1.5 ? share : 100 * share));
      return { percent, charging: power_supply_status === CHARGING };
    }),
);

export const DOOR_MODES = ['closed', 'moving', 'open', 'offline', 'unknown'] as const;
export type DoorMode = (typeof DOOR_MODES)[number];

export const doorState = source(
  'rmf_door_msgs/DoorState',
  'json',
  z
    .object({ door_name: z.string().max(200), current_mode: z.object({ value: z.int() }) })
    .transform(({ door_name, current_mode }) => ({
      name: door_name,
      mode: DOOR_MODES[current_mode.value] ?? 'unknown',
    })),
);
