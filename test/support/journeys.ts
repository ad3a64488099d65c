import { expect } from 'vitest';
import { eventually, NORTH_GAP, openLab, twoRooms } from './lab.ts';

export const HOME = { x: 1.5, y: 1.5 };
export const KIOSK = { x: 10, y: 2 };

/** A free-running simulator, whose robot is on its way to a stored place. */
export async function underWay({ plan = twoRooms({ openings: [NORTH_GAP] }), ...options } = {}) {
  const lab = await openLab(plan, { speed: 4, ...options });
  const { floor } = await lab.robot();
  await lab.call('places.create', { name: 'Kiosk', floor, ...KIOSK });
  const task = await lab.begin('kiosk');
  await eventually(() => lab.awayFrom(HOME) > 0.5);
  const status = async () => (await lab.call('tasks.get', task)).status;
  return { lab, task, status };
}

export async function expectStill(lab) {
  await lab.letPass(1);
  const { pose } = lab.simulation;
  await lab.letPass(2);
  expect(lab.simulation.pose).toEqual(pose);
  expect(lab.awayFrom(KIOSK)).toBeGreaterThan(1);
}
