import { Topic } from 'roslib';
import { expect, test } from 'vitest';
import { seconds, simulatedRobot, twoRooms } from '../support/simulated-robot.ts';

const [CLOSED, MOVING, OPEN] = [0, 1, 2];

async function robotFacingDoor(door, x = 4) {
  const robot = await simulatedRobot({ world: twoRooms(door), start: { x, y: 2, yaw: 0 } });
  const states = await robot.listen('/door_states');
  const requests = new Topic({
    ros: robot.ros,
    name: '/adapter_door_requests',
    messageType: 'rmf_door_msgs/DoorRequest',
  });
  return {
    ...robot,
    states,
    mode: () => states.at(-1).current_mode.value,
    request: (value) =>
      requests.publish({ requester_id: 'test', door_name: 'middle', requested_mode: { value } }),
  };
}

test('a shut door stops the robot until somebody opens it', async () => {
  const { call, drive, step, listen, simulation } = await robotFacingDoor({ open: false });
  const scans = await listen('/scan');
  await drive(0.5, 0, 3);
  expect(simulation.pose.x).toBeLessThan(4.85);
  expect(scans.at(-1).ranges[360]).toBeLessThan(0.25);
  expect(await call('/evolife/open_door', { x: 1, y: 2 })).toMatchObject({ success: false });
  expect(await call('/evolife/open_door', { x: 4, y: 2 })).toMatchObject({ success: true });
  await step(1.5);
  expect(scans.at(-1).ranges[360]).toBeGreaterThan(5);
  await drive(0.5, 0, 3);
  expect(simulation.pose.x).toBeGreaterThan(6);
  expect(simulation.collisions).toBe(1);
});

test("Open-RMF's requests move a door in 1.5 s, and its states say so", async () => {
  const { request, step, states, mode } = await robotFacingDoor({ open: false });
  request(OPEN);
  await step(2);
  expect(states.map((state) => [seconds(state.door_time), state.current_mode.value])).toEqual([
    [0, CLOSED],
    [0.05, MOVING],
    [1, MOVING],
    [1.5, OPEN],
    [2, OPEN],
  ]);
  request(CLOSED);
  await step(1.5);
  expect(mode()).toBe(CLOSED);
});

test('a locked door ignores every request to open', async () => {
  const { request, call, step, mode } = await robotFacingDoor({ open: false, locked: true });
  request(OPEN);
  expect(await call('/evolife/open_door', { x: 5, y: 2 })).toEqual({
    success: false,
    message: 'Door "middle" is locked.',
  });
  await step(2);
  expect(mode()).toBe(CLOSED);
});

test('a door waits for the robot to leave its doorway', async () => {
  const { request, step, drive, mode, simulation } = await robotFacingDoor({}, 5);
  request(CLOSED);
  await step(5);
  expect(mode()).toBe(MOVING);
  await drive(0.5, 0, 3);
  expect(mode()).toBe(CLOSED);
  expect(simulation.collisions).toBe(0);
});

test('a door closes behind a robot that has been near it, each time', async () => {
  const { drive, call, step, mode } = await robotFacingDoor({ closesBeyond: 2 }, 1);
  await step(3);
  for (let visit = 0; visit < 2; visit++) {
    await drive(0.5, 0, 6);
    expect(mode()).toBe(OPEN);
    await drive(-0.5, 0, 6);
    expect(mode()).toBe(CLOSED);
    await call('/evolife/open_door', { x: 5, y: 2 });
  }
});
