import { expect, test } from 'vitest';
import { NORTH_GAP, openLab, room, scripted, twoRooms, worldOf } from '../support/lab.ts';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';

const hall = { start: { at: [1, 2], facing: 0 }, walls: [room(0, 0, 6, 4)] };
const feedbackOf = ({ steps }) => steps.map(({ feedback }) => feedback);

test('move goes by 0.25 m and 15°, and stops short of a wall with the distance left', async () => {
  const poses = [];
  const noting =
    (call) =>
    ({ pose }) => (poses.push(pose), call);
  const navigator = scripted(
    ['move', { direction: 'forward', repeat: 4 }],
    noting(['move', { direction: 'right', repeat: 18 }]),
    noting(['move', { direction: 'forward', repeat: 20 }]),
  );
  const lab = await openLab(hall, { navigator });
  const feedback = feedbackOf(await lab.run('wander'));

  expect(Math.abs(poses[0].x - 2)).toBeLessThan(0.03);
  expect(poses[1].yaw).toBeCloseTo(Math.PI / 2, 1);
  expect(feedback.map(({ outcome }) => outcome)).toEqual(['arrived', 'arrived', 'blocked', 'done']);
  expect(feedback[2].distanceLeft).toBeCloseTo(7 - lab.simulation.pose.y, 1);
  expect(lab.simulation.pose.y).toBeGreaterThan(3.3);
  expect(lab.simulation.collisions).toBe(0);
});

test.each([
  ['teleport', {}, /no tool "teleport"/],
  ['constructor', {}, /no tool/],
  ['move', { direction: 'up' }, /direction/],
  ['move', { direction: 'forward', repeat: 1e9 }, /repeat/],
  ['move', 'forward', /expected object/],
  ['navigate_waypoint', { candidate: 'C99' }, /no candidate C99\. On offer now: C1/],
  ['navigate_place', { place: 'P7' }, /no place P7/],
  ['resume_navigation', {}, /no unfinished journey/],
  ['remember_place', {}, /give a name/],
  ['ask', { kind: 'riddle', question: 'Why?' }, /kind/],
])('%s with %j is refused in words, stored, and moves nothing', async (tool, input, message) => {
  const lab = await openLab(hall, { navigator: scripted([tool, input]) });
  const { steps } = await lab.run('anything');
  expect(steps[0]).toMatchObject({ tool, input, feedback: { outcome: 'refused' } });
  expect(steps[0].feedback.message).toMatch(message);
  expect(lab.awayFrom({ x: 1, y: 2 })).toBe(0);
});

test.each([
  [{ decisions: 2 }, ['search_memory', {}], 'The task reached its limit of 2 decisions.'],
  [
    { questions: 1 },
    ['ask', { kind: 'direction', question: 'Where?' }],
    'The task reached its limit of 1 question.',
  ],
  [
    { seconds: 3 },
    ['move', { direction: 'left', repeat: 12 }],
    'The task reached its time limit of 3 s.',
  ],
])('the limit %j ends a task with its reason', async (limits, call, reason) => {
  const lab = await openLab(hall, { navigator: scripted(call, call, call) });
  const task = await lab.run('anything', ['No idea'], { limits });
  expect(task).toMatchObject({ status: 'failed', reason });
  expect(feedbackOf(task)).not.toContain(null);
});

test.each([
  ['in a wall', { x: 6, y: 4 }, { x: 5.7, y: 4 }],
  ['far outside the building', { x: -500, y: 4 }, { x: 0.3, y: 4 }],
  ['in a sealed room', { x: 9, y: 4 }, { x: 5.7, y: 4 }],
])('a point %s means the reachable spot nearest to it', async (_, point, nearest) => {
  const lab = await openLab(twoRooms({}));
  expect(await lab.run('kiosk', [{ point }])).toMatchObject({ status: 'succeeded' });
  expect(lab.awayFrom(nearest)).toBeLessThan(0.2);
});

test('a stored place that cannot be reached is never reported as reached', async () => {
  const lab = await openLab(twoRooms({}));
  await lab.call('places.create', { name: 'Vault', floor: 'Lab', x: 9, y: 4 });
  const task = await lab.run('vault');
  expect(task.status).toBe('failed');
  expect(task.steps[0].feedback).toMatchObject({ outcome: 'blocked' });
  expect(task.steps[0].feedback.distanceLeft).toBeCloseTo(3.3, 0);
});

/** A world whose published map does not show its furniture. */
async function cluttered(plan, furniture) {
  const { furniture: pieces } = await worldOf({ ...plan, furniture });
  const bare = await worldOf(plan);
  return { ...bare, walls: [], grid: publishedMap(bare), furniture: pieces };
}

test('furniture that the map does not show is driven round, table tops included', async () => {
  const furniture = [
    { kind: 'table', at: [3, 2] },
    { kind: 'coffee table', at: [4.2, 3] },
  ];
  const lab = await openLab(await cluttered(hall, furniture));
  expect(await lab.run('kiosk', [{ point: { x: 5.4, y: 2 } }])).toMatchObject({
    status: 'succeeded',
  });
  expect(lab.awayFrom({ x: 5.4, y: 2 })).toBeLessThan(0.05);
  expect(lab.simulation.collisions).toBe(0);
});

test('an obstacle in the only way leads to a request for help, and no false arrival', async () => {
  const world = await cluttered(twoRooms({ openings: [NORTH_GAP] }), [
    { kind: 'cabinet', at: [6, 6.9] },
  ]);
  const lab = await openLab(world);
  const task = await lab.run('kiosk', [{ point: { x: 6.5, y: 2 } }, { opened: false }]);
  expect(task.asked[1].kind).toBe('assist');
  expect(task.status).toBe('failed');
  expect(lab.awayFrom({ x: 6, y: 6.9 })).toBeLessThan(2);
  expect(lab.simulation.collisions).toBe(0);
});

test('in lockstep, the same task drives the same trajectory', { tags: ['long'] }, async () => {
  const drive = async () => {
    const lab = await openLab(twoRooms({ openings: [NORTH_GAP] }), { publishMap: false });
    await lab.run('kiosk', [{ point: { x: 10, y: 2 } }]);
    return (await lab.call('places.get', { id: 'P1' })).routes[0].points;
  };
  expect(await drive()).toEqual(await drive());
});
