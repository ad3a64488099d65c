import { expect, test } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually } from '../support/lab.ts';
import { mockBridge, scan, soundBut } from '../support/mock-bridge.ts';

async function consoleOn(topics, context, services = {}) {
  const bridge = await mockBridge({ topics, services }, context);
  const core = openCore({ dataDirectory: scratchFolder(context) });
  context.onTestFinished(() => core.close());
  const { id } = await core.call('robots.add', { name: 'Rover', url: bridge.url });
  const robotIs = (test) => eventually(async () => (await core.call('robots.list', {})).find(test));
  await robotIs(({ link }) => link === 'online');
  return { bridge, call: core.call, id, robotIs };
}

test.concurrent(
  'a laser that starts after the bridge is picked up, and is never quietly done without',
  async (context) => {
    const topics = soundBut({ '/scan': null });
    const { bridge, call, id, robotIs } = await consoleOn(topics, context);
    topics['/scan'] = scan();
    await eventually(async () => (await call('robots.profile', { id })).profile.scan === 'scan');
    await robotIs(({ link }) => link === 'online');

    delete topics['/scan'];
    bridge.hangUp();
    expect((await robotIs(({ problem }) => /laser/.test(problem))).link).toBe('offline');
    await call('robots.update', { id, corrections: { scan: null } });
    await robotIs(({ link }) => link === 'online');
  },
);

test.concurrent(
  'another robot at the same address does not pass for the one that was there',
  async (context) => {
    const topics = { '/tb1/cmd_vel': 'geometry_msgs/Twist', '/tb1/odom': soundBut({})['/odom'] };
    const { bridge, robotIs } = await consoleOn(topics, context);
    for (const [name, spec] of Object.entries(topics)) {
      delete topics[name];
      topics[name.replace('tb1', 'tb2')] = spec;
    }
    bridge.hangUp();
    expect((await robotIs(({ problem }) => /namespace \/tb1/.test(problem))).link).toBe('offline');
  },
);

test.concurrent('poses that dry up behind an open socket make the link stale', async (context) => {
  const topics = soundBut({});
  const { robotIs } = await consoleOn(topics, context);
  topics['/tf'] = 'tf2_msgs/TFMessage';
  expect(await robotIs(({ link }) => link === 'stale')).toMatchObject({
    pose: { x: 0 },
    controls: 'unavailable',
  });
});

test.concurrent(
  'a task asks its question without the picture of a camera that has died',
  async (context) => {
    const topics = soundBut({});
    const { call, id } = await consoleOn(topics, context);
    topics['/camera/color/image_raw'] = 'sensor_msgs/Image';
    await call('tasks.create', { robotId: id, goal: 'kiosk' });
    expect(await eventually(async () => (await call('help.list', {}))[0])).toMatchObject({
      views: [],
    });
  },
);

test.concurrent.for([
  [
    'a neighbour joins its bridge',
    ({ topics }) =>
      Object.assign(topics, {
        '/tb2/cmd_vel': 'geometry_msgs/Twist',
        '/tb2/odom': topics['/tb1/odom'],
      }),
  ],
  ['rosapi dies', ({ rosapi }) => (rosapi.isDead = true)],
])('Stop still reaches a known robot after %s', async ([, change], context) => {
  const topics = { '/tb1/cmd_vel': 'geometry_msgs/Twist', '/tb1/odom': soundBut({})['/odom'] };
  const rosapi = { isDead: false };
  const list = () =>
    rosapi.isDead
      ? undefined
      : {
          topics: Object.keys(topics),
          types: Object.values(topics).map((spec) => [spec].flat()[0]),
        };
  const { bridge, call, robotIs } = await consoleOn(topics, context, { '/rosapi/topics': list });
  change({ topics, rosapi });
  bridge.hangUp();
  await robotIs(({ link }) => link === 'offline');
  await call('robots.stop', {});
  await robotIs(({ link }) => link === 'online');
  expect(bridge.received.filter(({ op }) => op === 'publish').map(({ topic }) => topic)).toContain(
    '/tb1/cmd_vel',
  );
});
