import { expect, test } from 'vitest';
import { connect, twoRooms } from '../support/simulated-robot.ts';
import { piece } from '../support/scenes.ts';

const [CHARGING, DISCHARGING, FULL] = [1, 2, 4];

test('the battery drains with distance alone, stops nothing, and fills at a dock', async () => {
  const world = { ...twoRooms(), furniture: [piece('charging dock', 4.8, 1)] };
  const robot = await connect('nav2', { world, battery: 50 });
  const after = async (seconds, metres = 0) => {
    robot.sendGoal('drive', '/drive_on_heading', { target: { x: metres }, speed: 0.5 });
    await robot.step(seconds);
    const { percentage, power_supply_status } = robot.heard('/battery_state').at(-1);
    return [percentage, power_supply_status];
  };
  robot.subscribe('/battery_state');
  expect(await after(10)).toEqual([0.5, DISCHARGING]);
  expect(robot.heard('/battery_state')).toHaveLength(11);
  expect(await after(3, 1)).toEqual([expect.closeTo(0.4999, 6), DISCHARGING]);

  robot.simulation.battery = 0;
  expect(await after(3, 1)).toEqual([0, DISCHARGING]);
  expect(await after(10, 0.2)).toEqual([expect.closeTo(0.1, 1), CHARGING]);
  expect(await after(95)).toEqual([1, FULL]);
});
