import * as fc from 'fast-check';
import { Action } from 'roslib';
import { describe, expect, test } from 'vitest';
import { DEMO_WORLD, loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { filledGrid } from '../../src-main/geometry/grid.ts';
import { distance } from '../../src-main/geometry/pose.ts';
import { rawClient, seconds, simulatedRobot, twoRooms } from '../support/simulated-robot.ts';

const [EXECUTING, SUCCEEDED, CANCELLED, ABORTED] = [2, 4, 5, 6];

const poseGoal = (x, y, yaw = 0, frame_id = 'map') => ({
  pose: {
    header: { frame_id },
    pose: { position: { x, y }, orientation: { z: Math.sin(yaw / 2), w: Math.cos(yaw / 2) } },
  },
});

async function robotWithGoals(options) {
  const robot = await simulatedRobot(options);
  const client = await rawClient(robot.url);
  let goals = 0;
  async function send(action, args) {
    const id = `goal ${goals++}`;
    client.send({ op: 'send_action_goal', id, action, args });
    await client.call('/rosapi/get_time');
    return id;
  }
  async function result(id) {
    for (let second = 0; second < 300; second++) {
      await client.call('/evolife/step', { seconds: 1 });
      const ended = client.frames.find((frame) => frame.id === id);
      if (ended) return ended;
    }
    throw new Error(`${id} never ended`);
  }
  const run = async (action, args) => result(await send(action, args));
  return { ...robot, client, send, result, run };
}

describe('navigate_to_pose', () => {
  test('takes a roslib goal through a doorway, with feedback', async () => {
    const { ros, step, simulation } = await simulatedRobot();
    const actionType = 'nav2_msgs/NavigateToPose';
    const feedback = [];
    const done = new Promise((resolve, reject) =>
      new Action({ ros, name: '/navigate_to_pose', actionType }).sendGoal(
        poseGoal(6, 0.6, 2),
        resolve,
        (values) => feedback.push(values),
        reject,
      ),
    );
    await step(20);
    expect(await done).toEqual({ error_code: 0, error_msg: '' });
    expect(distance(simulation.pose, { x: 6, y: 0.6 })).toBeLessThan(0.03);
    expect(simulation.pose.yaw).toBeCloseTo(2, 2);
    expect(simulation.collisions).toBe(0);
    expect(feedback[0].distance_remaining).toBeGreaterThan(4.5);
    expect(feedback.at(-1)).toMatchObject({ distance_remaining: 0, number_of_recoveries: 0 });
    expect(seconds(feedback[10].navigation_time)).toBe(1);
  });

  test.each([
    ['off the map', poseGoal(50, 2), 204],
    ['outside the building', poseGoal(-0.45, 2), 206],
    ['behind a shut door', poseGoal(8, 2), 208],
    ['in an unknown frame', poseGoal(3, 1, 0, 'moon'), 202],
  ])('aborts a goal %s', async (_, goal, error_code) => {
    const { run, simulation } = await robotWithGoals({ world: twoRooms({ open: false }) });
    expect(await run('/navigate_to_pose', goal)).toMatchObject({
      result: true,
      status: ABORTED,
      values: { error_code },
    });
    expect(simulation.pose).toEqual(twoRooms().start);
  });

  test('reads a goal in base_link, and stands beside one that has no room', async () => {
    const { run, simulation } = await robotWithGoals({ start: { x: 2, y: 1, yaw: Math.PI / 2 } });
    await run('/navigate_to_pose', poseGoal(1, 0, 0, 'base_link'));
    expect(distance(simulation.pose, { x: 2, y: 2 })).toBeLessThan(0.03);
    expect((await run('/navigate_to_pose', poseGoal(2, 3.1))).status).toBe(SUCCEEDED);
    expect(distance(simulation.pose, { x: 2, y: 3.1 })).toBeLessThan(0.35);
  });

  test('goes round furniture that the map does not show', async () => {
    const origin = { x: 0, y: 0, yaw: 0 };
    const grid = filledGrid({ width: 100, height: 140, resolution: 0.05, origin }, 0);
    const world = { ...twoRooms(), walls: [], doors: [], signs: [], grid };
    const { run, simulation } = await robotWithGoals({ world });
    expect((await run('/navigate_to_pose', poseGoal(2, 6))).status).toBe(SUCCEEDED);
    expect(simulation.collisions).toBe(0);
  });

  test('gives up when a door shuts ahead, and waits for one that is opening', async () => {
    const { send, result, run, step, simulation } = await robotWithGoals();
    const id = await send('/navigate_to_pose', poseGoal(8, 2));
    await step(2);
    simulation.setDoorOpen('middle', false);
    expect(await result(id)).toMatchObject({ status: ABORTED, values: { error_code: 208 } });
    simulation.setDoorOpen('middle', true);
    expect((await run('/navigate_to_pose', poseGoal(8, 2))).status).toBe(SUCCEEDED);
    expect(simulation.collisions).toBe(0);
  });

  test('gets away from a wall that the robot has run into', async () => {
    const { drive, run, step, simulation } = await robotWithGoals();
    await drive(0.7, 0, 5);
    await step(0);
    expect((await run('/navigate_to_pose', poseGoal(8, 1))).status).toBe(SUCCEEDED);
    expect(simulation.collisions).toBe(1);
  });

  test('tours the demo lab without touching anything, the same way each time', async () => {
    const { world } = await loadWorld(DEMO_WORLD);
    const doors = world.doors.map((door) => ({ ...door, open: true, closesBeyond: undefined }));
    const stops = await fc.sample(fc.constantFrom(...doors), { seed: 5, numRuns: 8 });
    async function tour() {
      const { run, simulation } = await robotWithGoals({ world: { ...world, doors } });
      for (const { from, to } of stops) {
        const goal = poseGoal((from.x + to.x) / 2, (from.y + to.y) / 2);
        expect((await run('/navigate_to_pose', goal)).status).toBe(SUCCEEDED);
      }
      expect(simulation.collisions).toBe(0);
      return [simulation.time, simulation.pose];
    }
    expect(await tour()).toEqual(await tour());
  });
});

describe('behaviours', () => {
  test('drive, back up and spin by exactly what was asked', async () => {
    const { run, simulation } = await robotWithGoals();
    expect(await run('/drive_on_heading', { target: { x: 1.01 }, speed: 0.5 })).toMatchObject({
      status: SUCCEEDED,
      values: { error_code: 0, total_elapsed_time: { sec: 2, nanosec: 50_000_000 } },
    });
    await run('/backup', { target: { x: 0.25 }, speed: 0.1 });
    await run('/spin', { target_yaw: -4 });
    expect(simulation.pose.x).toBeCloseTo(2.76, 6);
    expect(simulation.pose.yaw).toBeCloseTo(2 * Math.PI - 4, 6);
  });

  const time_allowance = { sec: 1 };
  test.each([
    ['/spin', { target_yaw: 3, time_allowance }, 701],
    ['/backup', { target: { x: 1 }, speed: 0.1, time_allowance }, 711],
    ['/backup', { target: { x: 1, y: 1 }, speed: 0.1 }, 713],
    ['/backup', { target: { x: 5 }, speed: 0.5 }, 714],
    ['/drive_on_heading', { target: { x: 1 }, speed: 0.1, time_allowance }, 721],
    ['/drive_on_heading', { target: { x: 5 }, speed: 0.5 }, 723],
    ['/drive_on_heading', { target: { x: 1 }, speed: -0.5 }, 724],
    ['/drive_on_heading', { target: { x: 1 } }, 724],
  ])('%s %j aborts with %i, untouched', async (action, goal, error_code) => {
    const { run, simulation } = await robotWithGoals();
    expect(await run(action, goal)).toMatchObject({ status: ABORTED, values: { error_code } });
    expect(simulation.collisions).toBe(0);
  });
});

describe('goals', () => {
  const LONG_SPIN = { target_yaw: 100 };

  test('a new goal aborts the old, and a malformed one does not', async () => {
    const { send, run, result, listen } = await robotWithGoals();
    const statuses = await listen('/spin/_action/status');
    const first = await send('/spin', LONG_SPIN);
    expect(await run('/spin', { target_yaw: 'left' })).toMatchObject({ result: false });
    expect(await run('/fly', {})).toMatchObject({ result: false });
    await run('/spin', { target_yaw: 1 });
    expect(await result(first)).toMatchObject({ status: ABORTED, values: { error_code: 0 } });
    expect(statuses.map(({ status_list }) => status_list.map(({ status }) => status))).toEqual([
      [],
      [EXECUTING],
      [ABORTED],
      [ABORTED, EXECUTING],
      [ABORTED, SUCCEEDED],
    ]);
  });

  test('a goal outlives its socket, and is cancelled by id from another', async () => {
    const { client, send, step, listen, ros, simulation } = await robotWithGoals();
    const statuses = await listen('/spin/_action/status');
    const id = await send('/spin', LONG_SPIN);
    client.socket.terminate();
    await step(1);
    new Action({ ros, name: '/spin' }).cancelGoal('somebody else');
    await step(1);
    new Action({ ros, name: '/spin' }).cancelGoal(id);
    await step(1);
    expect(simulation.pose.yaw).toBeCloseTo(3, 6);
    expect(statuses.at(-1).status_list).toMatchObject([{ status: CANCELLED }]);
  });

  test('the cancel service takes one goal or all', async () => {
    const { send, result, call, listen } = await robotWithGoals();
    const cancel = (request) => call('/spin/_action/cancel_goal', request);
    const first = await send('/spin', LONG_SPIN);
    const [{ status_list }] = await listen('/spin/_action/status');
    const { goal_info } = status_list[0];
    const stranger = { goal_info: { goal_id: { uuid: new Array(16).fill(7) } } };
    expect(await cancel(stranger)).toEqual({ return_code: 2, goals_canceling: [] });
    expect(await cancel({ goal_info })).toEqual({ return_code: 0, goals_canceling: [goal_info] });
    expect((await cancel({ goal_info })).return_code).toBe(3);
    expect((await result(first)).status).toBe(CANCELLED);

    const second = await send('/spin', LONG_SPIN);
    expect((await call('/backup/_action/cancel_goal')).goals_canceling).toEqual([]);
    expect((await cancel({})).goals_canceling).toHaveLength(1);
    expect((await result(second)).status).toBe(CANCELLED);
  });

  test('a running goal overrides cmd_vel', async () => {
    const { send, drive, simulation } = await robotWithGoals();
    await send('/spin', LONG_SPIN);
    await drive(0.5, 0, 1);
    expect(simulation.pose).toEqual({ x: 2, y: 1, yaw: expect.closeTo(1.5, 6) });
  });
});
