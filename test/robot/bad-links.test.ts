import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { expectStill, KIOSK, underWay } from '../support/journeys.ts';
import { eventually } from '../support/lab.ts';
import { faultyLink, isMotion } from '../support/proxy.ts';

/** The console can go on for 0.7 s before it can know of a fault. */
const BLIND_MS = 1200;

describe.concurrent.each([
  ['cmd_vel', 'base'],
  ['move_base', 'move-base'],
  ['Nav2', 'turtlebot'],
])('a robot driven by %s', (_, robot) => {
  const begin = async (context, options = {}) => {
    const link = faultyLink(context);
    return {
      link,
      ...(await underWay({ context, robot, cameras: [], speed: 2, through: link.to, ...options })),
    };
  };

  test.for([
    ['frozen', (link) => link.freeze()],
    ['frozen towards the robot alone', (link) => link.freeze('up')],
    ['frozen from the robot alone', (link) => link.freeze('down')],
    ['a second slow each way', (link) => link.delay(1000)],
  ])('is sent no motion while its link is %s, and then goes on', async ([, spoil], context) => {
    const { lab, link, task, status } = await begin(context);
    spoil(link);
    const spoiltAt = performance.now();
    expect(await lab.robotIs(({ link }) => link === 'stale')).toMatchObject({
      pose: { x: expect.any(Number) },
    });
    await sleep(spoiltAt + 3000 - performance.now());
    const late = link.sent.filter(({ at }) => at > spoiltAt + BLIND_MS);
    expect(late.filter(isMotion)).toEqual([]);
    if (robot !== 'base')
      expect(
        link.sent
          .filter(({ at }) => at > spoiltAt)
          .map(({ topic, service }) => topic ?? service)
          .join(),
      ).toMatch(/cancel/);
    expect(await status()).toBe('running');

    // Whatever was held up in the link now arrives all at once, with Stop behind it.
    await lab.call('robots.stop');
    expect((await lab.robot()).stopping).toBe(true);
    link.mend();
    await lab.robotIs(({ stopping }) => !stopping);
    await expectStill(lab);
    await lab.call('robots.release');
    await lab.call('tasks.resume', task);
    const { pose } = lab.simulation;
    await eventually(() => lab.awayFrom(pose) > 0.5);
    expect(lab.simulation.collisions).toBe(0);
  });

  test('is halted when a cut link comes back, and waits for the operator', async (context) => {
    const { lab, link, task, status } = await begin(context, { speed: 1 });
    link.cut();
    const cutAt = lab.simulation.pose;
    await eventually(async () => (await status()) === 'paused');
    expect((await lab.call('tasks.get', task)).reason).toMatch(/link to the robot was lost/);
    expect(await lab.robot()).toMatchObject({
      link: 'offline',
      localised: false,
      floor: 'Lab',
      poseAt: expect.any(Number),
    });

    const before = link.sent.length;
    link.mend();
    await lab.online();
    await expectStill(lab);
    expect(link.sent.slice(before).filter(isMotion)).toEqual([]);
    const cancels = link.sent
      .slice(before)
      .filter(({ op, topic, service }) => op !== 'advertise' && /cancel/.test(topic ?? service));
    expect(cancels.length > 0).toBe(robot !== 'base');
    if (robot === 'base')
      expect(link.sent.slice(before)).toContainEqual(
        expect.objectContaining({ op: 'publish', topic: '/cmd_vel' }),
      );
    expect(lab.awayFrom(cutAt)).toBeLessThan(3);
    expect(await status()).toBe('paused');
  });

  test('is not said to have arrived while nothing is heard of it', async (context) => {
    const { lab, link, task, status } = await begin(context, { speed: 4 });
    await eventually(() => lab.awayFrom(KIOSK) < 1.5);
    link.freeze();
    await eventually(async () => (await status()) !== 'running');
    expect(await status()).toBe('paused');
    link.mend();
    await lab.online();
    await lab.call('tasks.resume', task);
    expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
    expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
  });
});
