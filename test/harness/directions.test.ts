import { expect, test } from 'vitest';
import { openLab, room, scripted, twoRooms } from '../support/lab.ts';

const NO_MAP = { publishMap: false, laser: false };
const hall = (...furniture) => ({
  start: { at: [1, 2], facing: 0 },
  walls: [room(0, 0, 12, 4)],
  furniture,
});
const go = (legs, more = {}) => [
  'navigate_directions',
  { legs: legs.map(([turn, metres]) => ({ turn, metres })), ...more },
];
const follow = async (plan, ...calls) => {
  const lab = await openLab(plan, { navigator: scripted(...calls), ...NO_MAP });
  const { steps } = await lab.run('somewhere');
  expect(lab.simulation.collisions).toBe(0);
  return { lab, feedback: steps.map((step) => step.feedback) };
};

test('a turn that is told a metre too soon is taken at the doorway', async () => {
  const plan = twoRooms({
    start: { at: [5, 1], facing: 90 },
    openings: [{ from: [6, 4.5], to: [6, 5.5] }],
  });
  const { lab, feedback } = await follow(
    plan,
    go([
      [0, 3],
      [-90, 4],
    ]),
  );
  expect(feedback[0]).toMatchObject({ outcome: 'arrived' });
  expect(lab.awayFrom({ x: 9, y: 5 })).toBeLessThan(1);
  expect(feedback[0].travelled).toBeLessThan(8.5);
});

test('a leg that is told too long ends at the wall, on this side of it', async () => {
  const plan = twoRooms({ openings: [{ from: [6, 6.4], to: [6, 7.4] }] });
  const { lab } = await follow(plan, go([[0, 5]]));
  expect(lab.simulation.pose.x).toBeGreaterThan(5);
  expect(lab.simulation.pose.x).toBeLessThan(6);
});

test('a journey halts when what is looked for comes into view, and can be resumed', async () => {
  const { lab, feedback } = await follow(
    hall({ kind: 'plant', at: [6, 3.6] }, { kind: 'fridge', at: [9, 0.5], facing: 90 }),
    go([[0, 10]], { lookFor: 'fridge' }),
    ['resume_navigation', {}],
  );
  expect(feedback[0]).toMatchObject({
    outcome: 'interrupted',
    message: expect.stringMatching(/fridge/),
  });
  expect(feedback[0].travelled).toBeLessThan(6);
  expect(lab.awayFrom({ x: 11, y: 2 })).toBeLessThan(0.5);
});

test('directions to a thing end as soon as it is within reach, and not at one on the way', async () => {
  const benches = [3, 9].map((x) => ({ kind: 'bench', at: [x, 2.9], facing: -90 }));
  const { lab } = await follow(hall(...benches), go([[0, 8]], { endsAt: 'bench' }));
  expect(lab.simulation.pose.x).toBeGreaterThan(7.3);
  expect(lab.simulation.pose.x).toBeLessThan(8.4);
});

test.each([[[]], [[[0, 0]]], [[[200, 1]]], [[[0, 51]]]])(
  'the legs %j are refused',
  async (legs) => {
    const { lab, feedback } = await follow(hall(), go(legs));
    expect(feedback[0].outcome).toBe('refused');
    expect(lab.awayFrom({ x: 1, y: 2 })).toBe(0);
  },
);

test('"on, then turn around" goes round the end of a wall, and not back the same way', async () => {
  const partition = {
    through: [
      [2, 0],
      [2, 6],
    ],
  };
  const plan = {
    start: { at: [1.3, 1], facing: 90 },
    walls: [room(0, 0, 4, 7.2), partition],
    furniture: [{ kind: 'bin', at: [0.9, 1.8] }],
  };
  const { lab } = await follow(
    plan,
    go([
      [0, 5],
      [180, 5],
    ]),
  );
  expect(lab.simulation.pose.x).toBeGreaterThan(2);
  expect(lab.simulation.pose.y).toBeLessThan(3);
});
