import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { isOccupied } from '../../src-main/geometry/grid.ts';
import { unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { HOME, underWay } from '../support/journeys.ts';
import { eventually, openLab, twoRooms } from '../support/lab.ts';

async function atTheControls(lab) {
  const { lease } = await lab.call('drive.take', { robotId: lab.robotId });
  let sequence = 0;
  const move = (forward, turn = 0) =>
    lab.call('drive.move', { lease, sequence: ++sequence, forward, turn });
  const holdUntil = (forward, isDone) =>
    eventually(async () => {
      await sleep(30);
      return isDone(await move(forward));
    });
  return { lease, move, holdUntil };
}

const isStill = ({ simulation }) => simulation.velocity.linear === 0;

test('a robot moves only while its controller keeps asking, and an overtaken command is dropped', async () => {
  const lab = await openLab(twoRooms({}), { robot: 'base', speed: 1 });
  const { lease, move, holdUntil } = await atTheControls(lab);
  await holdUntil(1, () => lab.awayFrom(HOME) > 0.2);
  await move(0);
  await lab.call('drive.move', { lease, sequence: 1, forward: 1, turn: 0 });
  await lab.letPass(0.2);
  expect(isStill(lab)).toBe(true);

  await holdUntil(1, () => !isStill(lab));
  await sleep(700);
  const { pose } = lab.simulation;
  expect(await Promise.all([move(1), move(1)])).toEqual([{ heldBy: 'link' }, { heldBy: 'link' }]);
  await lab.robotIs(({ controls }) => controls === 'free');
  await expect(move(1)).rejects.toThrow('lapsed');
  expect(lab.awayFrom(pose)).toBeLessThan(0.05);
});

test('there is one controller at a time, who pauses the task and loses the controls to Stop', async () => {
  const { lab, task, status } = await underWay({ robot: 'turtlebot', cameras: [] });
  const { move, holdUntil } = await atTheControls(lab);
  expect(await status()).toBe('paused');
  await expect(atTheControls(lab)).rejects.toThrow('Somebody else');
  await expect(lab.call('tasks.resume', task)).rejects.toThrow('by hand');
  await holdUntil(-1, () => lab.simulation.velocity.linear === -0.15);
  await lab.call('robots.stop');
  await expect(move(1)).rejects.toThrow('lapsed');
  await expect(atTheControls(lab)).rejects.toMatchObject({ code: 'stopped' });
});

test('walls and keep-out zones hold a robot that is driven by hand', async () => {
  const lab = await openLab(twoRooms({}), { robot: 'base', speed: 5 });
  const corners = [
    { x: 3, y: 0 },
    { x: 4, y: 0 },
    { x: 4, y: 8 },
    { x: 3, y: 8 },
  ];
  const zone = await lab.call('zones.create', { floor: 'Lab', corners });
  const { holdUntil } = await atTheControls(lab);
  await holdUntil(
    1,
    ({ heldBy }) => heldBy === 'zone' && lab.simulation.pose.x > 2.75 && isStill(lab),
  );
  expect(lab.simulation.pose.x).toBeLessThan(3 - 0.17);
  await lab.call('zones.remove', zone);
  await holdUntil(1, ({ heldBy }) => heldBy === 'obstacle' && lab.simulation.pose.x > 5.7);
  expect(lab.simulation.collisions).toBe(0);
});

test('a tour teaches places, with photos and what is in sight, that tasks then go to', async () => {
  const furniture = [{ kind: 'sofa', at: [4.8, 2.8] }];
  const lab = await openLab(twoRooms({ furniture }), { speed: 3, publishMap: false });
  const { robotId } = lab;
  const home = await lab.call('places.saveHere', { robotId, name: 'Dock' });
  const { lease, holdUntil } = await atTheControls(lab);
  await holdUntil(1, () => lab.simulation.pose.x > 3.5);
  await lab.call('drive.release', { lease });
  expect(await lab.call('places.saveHere', { robotId, name: 'Lounge' })).toMatchObject({
    origin: 'operator',
    photos: { length: 4 },
    objects: [expect.stringContaining('sofa')],
  });
  expect(await lab.run('dock')).toMatchObject({ status: 'succeeded', questions: 0 });
  expect(lab.awayFrom(home)).toBeLessThan(0.1);
});

test('a tour that is over in a moment still leaves its map', async () => {
  const lab = await openLab(twoRooms({}), { speed: 3, publishMap: false });
  const { lease, holdUntil } = await atTheControls(lab);
  await holdUntil(1, () => lab.awayFrom(HOME) > 0.7);
  await lab.call('drive.release', { lease });
  const [{ id }] = await lab.call('floors.list');
  const { cells } = unpackGrid(await eventually(() => lab.call('floors.map', { id })));
  expect(cells.filter(isOccupied).length).toBeGreaterThan(50);
});
