import type { Scan } from '../robot/robot.ts';

/** Metres to the walls in each direction from a spot; null where the laser had no reading. */
export type Outline = (number | null)[];

const OUTLINE = { sectors: 16, range: 5, change: 0.6 };

/** The furthest reading in each direction, so that walls count and people and chairs do not. */
export function outlineOf({ pose, firstAngle, angleStep, ranges }: Scan): Outline {
  const outline = Array.from<number | null>({ length: OUTLINE.sectors }).fill(null);
  ranges.forEach((range, beam) => {
    if (Number.isNaN(range)) return;
    const turns = (pose.yaw + firstAngle + beam * angleStep) / (2 * Math.PI);
    const sector = Math.floor((turns - Math.floor(turns)) * OUTLINE.sectors) % OUTLINE.sectors;
    outline[sector] = Math.max(
      outline[sector] ?? 0,
      Math.round(Math.min(range, OUTLINE.range) * 10) / 10,
    );
  });
  return outline;
}

/** The share of directions in which two outlines differ; null if they have too few in common to say. */
export function outlineChange(then: Outline, now: Outline): number | null {
  const changes = then.flatMap((range, sector) => {
    const present = now[sector] ?? null;
    return range === null || present === null ? [] : Math.abs(range - present);
  });
  if (changes.length < OUTLINE.sectors / 2) return null;
  return changes.filter((change) => change > OUTLINE.change).length / changes.length;
}
