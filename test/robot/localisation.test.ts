import { expect, test } from 'vitest';
import { unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { HOME, KIOSK } from '../support/journeys.ts';
import { eventually, NORTH_GAP, openLab, twoRooms } from '../support/lab.ts';
import { faultyLink } from '../support/proxy.ts';

const plan = twoRooms({ openings: [NORTH_GAP] });
const START = { ...HOME, yaw: 0 };
const hardware = {
  robot: 'turtlebot',
  cameras: [],
  declares: false,
  speed: 8,
  corrections: { radius: 0.18 },
};

test('a robot waiting for its initial pose takes no task and writes nothing, until it is set', async () => {
  const lab = await openLab(plan, { ...hardware, localisation: 'amcl' });
  const { robotId } = lab;
  expect(await lab.robot()).toMatchObject({
    floor: 'Floor',
    pose: null,
    localised: false,
    poseSetBy: 'initialpose',
    controls: 'free',
  });
  const { id: placeId } = await lab.call('places.create', {
    name: 'Kiosk',
    floor: 'Floor',
    ...KIOSK,
  });
  await expect(lab.begin('kiosk', { placeId })).rejects.toThrow('not localised');
  await expect(lab.call('places.saveHere', { robotId, name: 'Here' })).rejects.toThrow(
    'not localised',
  );

  await lab.call('robots.setPose', { id: robotId, x: 1.7, y: 1.4, yaw: 0.1 });
  expect((await lab.robotIs(({ localised }) => localised)).pose.x).toBeCloseTo(HOME.x);
  expect(await lab.run('kiosk')).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
});

test('bare odometry is pinned to a floor by the operator, and loses that with its link', async () => {
  const link = faultyLink();
  const start = { x: 2, y: 5, yaw: 1 };
  const lab = await openLab(plan, {
    ...hardware,
    robot: 'base',
    localisation: 'odometry',
    start,
    through: link.to,
  });
  const id = lab.robotId;
  expect(await lab.robot()).toMatchObject({ floor: null, localised: false, poseSetBy: 'odometry' });
  await expect(lab.call('robots.setPose', { id, ...START })).rejects.toThrow('name the floor');
  expect(await lab.call('robots.setPose', { id, floor: 'Annexe', ...start })).toMatchObject({
    floor: 'Annexe',
    localised: true,
  });
  expect(await lab.run('kiosk', [{ point: KIOSK }])).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);

  link.cut();
  await lab.robotIs(({ link }) => link === 'offline');
  link.mend();
  await lab.online();
  expect(await lab.robot()).toMatchObject({ floor: 'Annexe', localised: false });
  await expect(lab.begin('kiosk')).rejects.toThrow('not localised');
});

test('a map that SLAM is making grows on one floor, and is known again after a restart', async () => {
  const lab = await openLab(plan, { ...hardware, slam: true });
  const known = async () => {
    const [floor, ...others] = await lab.call('floors.list');
    expect(others).toEqual([]);
    return unpackGrid(await lab.call('floors.map', floor)).cells.filter((cell) => cell === 0)
      .length;
  };
  const before = await known();
  expect(await lab.run('kiosk', [{ point: KIOSK }])).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
  await eventually(async () => (await known()) > 1.6 * before);
  await lab.restart();
  expect(await lab.robot()).toMatchObject({ floor: 'Floor', localised: true });
  expect(await known()).toBeGreaterThan(1.6 * before);
});

test('a map that the bridge withholds is fetched from the map service', async () => {
  const lab = await openLab(plan, { ...hardware, quirks: ['unlatched-map'] });
  expect(await lab.robot()).toMatchObject({ floor: 'Floor', localised: true });
});

test('a robot that is off when the console starts is a ghost where it was last seen', async () => {
  const link = faultyLink();
  const lab = await openLab(plan, { robot: 'base', through: link.to });
  await lab.run('kiosk', [{ point: { x: 4, y: 4 } }]);
  await lab.core.close();
  link.cut();
  lab.reopen();
  expect(await lab.robot()).toMatchObject({
    link: 'offline',
    floor: 'Lab',
    pose: { x: expect.closeTo(4, 1), y: expect.closeTo(4, 1) },
    poseAt: expect.any(Number),
  });
});
