import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { unpackGrid } from '../../src-main/geometry/packed-grid.ts';
import { distance, fromFrame, intoFrame } from '../../src-main/geometry/pose.ts';
import { mapOf, openDesk } from '../support/desk.ts';
import { eventually, openLab, room, worldOf } from '../support/lab.ts';

const wall = (...through) => ({ through });
/** Rooms of unlike sizes, so that it fits itself in one way only. */
const OFFICES = {
  start: { at: [1.5, 1.5], facing: 0 },
  walls: [
    wall([0, 0], [18, 0], [18, 7], [11, 7], [11, 12], [0, 12], [0, 0]),
    wall([0, 3], [18, 3]),
    wall([4, 3], [4, 12]),
    wall([11, 3], [11, 7]),
    wall([4, 8], [11, 8]),
    wall([14.5, 3], [14.5, 7]),
  ],
  openings: [
    ...[1, 8, 12, 16].map((x) => ({ from: [x, 3], to: [x + 1, 3] })),
    { from: [5, 8], to: [6, 8] },
  ],
};
/** The same half a turn round. */
const HALL = {
  start: { at: [1.5, 1.5], facing: 0 },
  walls: [room(0, 0, 12, 8), wall([4, 0], [4, 3]), wall([8, 8], [8, 5])],
};
const KITCHEN = { x: 9, y: 5.5 };
const FRAME = { x: 7, y: -3, yaw: 2.1 };
const hardware = { robot: 'turtlebot', cameras: [], declares: false, speed: 12 };

/** A desk that has a floor with a kitchen on it, and then meets a robot. */
async function meeting(stored, present, options = {}) {
  const desk = openDesk();
  await desk.call('floors.import', { name: 'Third', map: await mapOf(stored) });
  const kitchen = await desk.call('places.create', { name: 'Kitchen', floor: 'Third', ...KITCHEN });
  const simulator = await startSimulator({
    world: await worldOf(present),
    port: 0,
    ...hardware,
    ...options,
  });
  onTestFinished(() => simulator.close());
  const { id: robotId } = await desk.call('robots.add', {
    name: 'Rover',
    url: simulator.url,
    corrections: { radius: 0.18 },
  });
  const robotIs = (test) => eventually(async () => (await desk.call('robots.list')).find(test));
  const online = () => robotIs(({ link }) => link === 'online');
  const goToKitchen = async () => {
    const { id } = await desk.call('tasks.create', { robotId, goal: 'kitchen' });
    await eventually(async () => (await desk.call('tasks.get', { id })).status !== 'running');
    return distance(simulator.simulation.pose, KITCHEN);
  };
  return { ...desk, robot: await online(), robotId, robotIs, online, goToKitchen, kitchen };
}

test.each([
  ['made afresh', {}],
  ['still being made', { slam: true, start: { x: 8.5, y: 2, yaw: 0 } }],
])('the next day, a map %s in another frame leads to the same kitchen', async (_, options) => {
  const desk = await meeting(OFFICES, OFFICES, { mapFrame: FRAME, ...options });
  const [alignment] = await desk.call('alignments.list');
  // A first sweep of the laser may be too little to be sure of.
  if (options.slam && alignment.status === 'pending')
    await desk.call('alignments.accept', { id: alignment.id });
  else expect(alignment).toMatchObject({ status: 'accepted', isAutomatic: true, source: 'Rover' });
  expect(await desk.robotIs(({ localised }) => localised)).toMatchObject({ floor: 'Third' });
  expect(await desk.goToKitchen()).toBeLessThan(0.15);
  expect(await desk.call('floors.list')).toHaveLength(1);
  expect((await desk.call('review.list')).places).toEqual([]);
});

test('a doubtful match refuses remembered goals until two pairs of points settle it, and can be rolled back', async () => {
  const desk = await meeting(HALL, HALL, { mapFrame: FRAME });
  const { robotId } = desk;
  const id = desk.robot.alignmentId;
  expect(desk.robot).toMatchObject({
    floor: null,
    pose: null,
    localised: false,
    problem: expect.stringContaining('align'),
  });
  await expect(desk.goToKitchen()).rejects.toThrow('not localised');

  const slip = { x: 0.2, y: -0.15, yaw: 0 };
  const pairs = [
    { x: 0, y: 0 },
    { x: 12, y: 8 },
  ].map((floor) => ({ floor, map: fromFrame(slip, intoFrame(FRAME, floor)) }));
  const { transform, places } = await desk.call('alignments.preview', { id, pairs });
  expect(distance(places[0].onMap, intoFrame(FRAME, KITCHEN))).toBeLessThan(0.1);
  await desk.call('alignments.accept', { id, transform });
  await desk.restart();
  expect(await desk.online()).toMatchObject({ floor: 'Third', localised: true });
  expect(await desk.goToKitchen()).toBeLessThan(0.15);

  const made = await desk.call('places.saveHere', { robotId, name: 'Sink' });
  await desk.call('alignments.rollBack', { id });
  await desk.robotIs(({ localised }) => !localised);
  expect((await desk.call('review.list')).places).toMatchObject([
    { place: { id: made.id, doubt: expect.stringContaining('rolled back') } },
  ]);
  await desk.call('alignments.newFloor', { id, name: 'Fourth' });
  expect(await desk.robotIs(({ localised }) => localised)).toMatchObject({ floor: 'Fourth' });
});

test('an unrelated map becomes a floor of its own, from which the kitchen is refused', async () => {
  const desk = await meeting(OFFICES, HALL);
  expect(desk.robot).toMatchObject({ floor: 'Floor', localised: true, alignmentId: null });
  const order = { robotId: desk.robotId, goal: 'kitchen', placeId: desk.kitchen.id };
  await expect(desk.call('tasks.create', order)).rejects.toThrow('no remembered route leads there');
});

test('a new map under the same name moves and loses no place, puts the doubtful one in review, and is undone whole', async () => {
  const desk = openDesk();
  const old = await mapOf(OFFICES);
  const floor = await desk.call('floors.import', { name: 'Third', map: old });
  for (const [name, spot] of Object.entries({ Kitchen: KITCHEN, Lobby: { x: 2, y: 1.5 } })) {
    await desk.call('places.create', { name, floor: 'Third', ...spot });
  }
  const before = await desk.call('places.list');
  const rebuilt = await mapOf({ ...OFFICES, furniture: [{ kind: 'cabinet', at: [9, 5.5] }] });
  const map = { ...rebuilt, origin: { x: 30, y: 4, yaw: -1 } };
  expect(await desk.call('floors.match', { map })).toMatchObject({
    floor: 'Third',
    verdict: 'same',
  });
  expect(await desk.call('floors.import', { name: 'Third', map })).toMatchObject({ id: floor.id });

  const shown = await desk.call('floors.map', floor);
  expect(shown.cells).toBe(rebuilt.cells);
  expect(distance(shown.origin, old.origin)).toBeLessThan(0.05);
  expect(await desk.call('places.list')).toMatchObject([
    { name: 'Lobby', doubt: null },
    { ...KITCHEN, doubt: expect.stringContaining('obstacle where it is') },
  ]);
  await desk.call('alignments.rollBack', (await desk.call('alignments.list'))[0]);
  expect(await desk.call('floors.map', floor)).toEqual(old);
  expect(await desk.call('places.list')).toEqual(before);

  await expect(
    desk.call('floors.import', { name: 'third', map: await mapOf(HALL) }),
  ).rejects.toThrow('not clearly of it');
  const [{ id }] = await desk.call('alignments.list');
  expect(await desk.call('alignments.preview', { id })).toMatchObject({ verdict: 'different' });
  await expect(desk.call('floors.import', { name: 'Fourth', map: old })).rejects.toThrow(
    'already the floor "Third"',
  );
  expect(await desk.call('floors.map', floor)).toEqual(old);
});

test("a floor that a robot brought takes an import's name, and is known again after the rounding of the wire", async () => {
  const lab = await openLab(HALL, { robot: 'base' });
  const [{ id }] = await lab.call('floors.list');
  expect(await lab.call('floors.import', { name: 'Third', map: await mapOf(HALL) })).toMatchObject({
    id,
    name: 'Third',
  });
  await lab.restart();
  expect(await lab.robot()).toMatchObject({ floor: 'Third', alignmentId: null });
});

/** A relay that can publish another map in the robot's name, as a map server does after a lift ride. */
function mapSwitch() {
  const clients = [];
  return {
    async to(url) {
      const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
      server.on('connection', (client) => {
        const robot = new WebSocket(url).on('error', () => undefined);
        const opened = once(robot, 'open');
        clients.push(client);
        client
          .on('message', (text) => opened.then(() => robot.send(text, { binary: false })))
          .on('close', () => robot.terminate());
        robot.on('message', (data, binary) => client.send(data, { binary }));
      });
      onTestFinished(() => server.close());
      await once(server, 'listening');
      return `ws://127.0.0.1:${server.address().port}`;
    },
    show(packed) {
      const { width, height, resolution, origin, cells } = unpackGrid(packed);
      const placement = {
        position: { x: origin.x, y: origin.y, z: 0 },
        orientation: { x: 0, y: 0, z: 0, w: 1 },
      };
      const msg = { info: { width, height, resolution, origin: placement }, data: [...cells] };
      for (const client of clients)
        client.send(JSON.stringify({ op: 'publish', topic: '/map', msg }));
    },
  };
}

test('after a lift ride the robot is on the other floor, and that ride is a route for next time', async () => {
  const server = mapSwitch();
  const lab = await openLab(HALL, { ...hardware, robot: 'base', through: server.to });
  const [below, above] = [
    await mapOf(HALL),
    await mapOf({ ...HALL, walls: [room(-3, -3, 30, 20)] }),
  ];
  await lab.call('floors.import', { name: 'Roof', map: above });
  const ride = (map, name) => {
    server.show(map);
    return lab.robotIs(({ floor, localised }) => floor === name && localised);
  };
  await ride(above, 'Roof');
  const garden = await lab.call('places.create', { name: 'Garden', floor: 'Roof', x: 2, y: 3.5 });
  await ride(below, 'Floor');
  await lab.run('desk', [{ point: { x: 2.5, y: 2.5 } }]);

  const task = await lab.begin('garden');
  expect(await lab.question()).toMatchObject({
    kind: 'assist',
    question: 'Could you take me to Roof?',
  });
  expect(lab.awayFrom({ x: 1.5, y: 1.5 })).toBeLessThan(0.1);
  await ride(above, 'Roof');
  expect(await lab.call('tasks.get', task)).toMatchObject({ status: 'paused' });
  await lab.call('tasks.resume', task);
  expect(await lab.finish(task, ['Done'])).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(garden)).toBeLessThan(0.1);
});
