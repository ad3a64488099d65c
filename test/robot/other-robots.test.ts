import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, NORTH_GAP, openLab, twoRooms } from '../support/lab.ts';

const KIOSK = { x: 10, y: 2 };
const plan = twoRooms({ openings: [NORTH_GAP], furniture: [{ kind: 'cabinet', at: [8, 4.5] }] });

test.each([
  ['move-base', true, ['front']],
  ['turtlebot', true, ['front']],
  ['turtlebot', false, ['front']],
  ['base', true, []],
])(
  'the robot %s asks, remembers and revisits (published map: %s)',
  async (robot, publishMap, cameras) => {
    const lab = await openLab(plan, { robot, publishMap });
    expect(await lab.robot()).toMatchObject({ cameras, floor: 'Lab', problem: null });
    expect(
      await lab.run(['kiosk', 'dock'], [{ point: KIOSK }, { point: { x: 7, y: 7 } }]),
    ).toMatchObject({ status: 'succeeded' });
    expect(await lab.call('places.search', { text: 'kiosk' })).toMatchObject([
      { photos: { length: cameras.length } },
    ]);
    await lab.restart();
    expect(await lab.run('kiosk')).toMatchObject({ status: 'succeeded', questions: 0 });
    expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
    expect(lab.simulation.collisions).toBe(0);
  },
);

test.each([
  ['move-base', '/move_base'],
  ['turtlebot', '/tb1/navigate_to_pose'],
  ['nav2', '/navigate_to_pose'],
])("Stop cancels somebody else's goal on the robot %s", async (robot, action) => {
  let url;
  const lab = await openLab(plan, { robot, speed: 3, through: async (address) => (url = address) });
  const other = new WebSocket(url);
  onTestFinished(() => other.close());
  await once(other, 'open');
  const send = (message) => other.send(JSON.stringify(message));
  const goal = {
    header: { frame_id: 'map' },
    pose: { position: { ...KIOSK, z: 0 }, orientation: { x: 0, y: 0, z: 0, w: 1 } },
  };
  if (robot === 'move-base') {
    const topic = `${action}/goal`;
    send({ op: 'advertise', topic, type: 'move_base_msgs/MoveBaseActionGoal' });
    send({ op: 'publish', topic, msg: { goal_id: { id: 'theirs' }, goal: { target_pose: goal } } });
  } else {
    const action_type = 'nav2_msgs/action/NavigateToPose';
    send({ op: 'send_action_goal', id: 'theirs', action, action_type, args: { pose: goal } });
  }
  await eventually(() => lab.awayFrom({ x: 1.5, y: 1.5 }) > 0.3);

  await lab.call('robots.stop');
  const { simulation } = lab;
  const stoppedAt = simulation.time;
  await eventually(() => simulation.time > stoppedAt + 2);
  const { pose } = simulation;
  await eventually(() => simulation.time > stoppedAt + 3);
  expect(simulation.pose).toEqual(pose);
  expect(lab.awayFrom(KIOSK)).toBeGreaterThan(1);
});
