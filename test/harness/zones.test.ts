import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cellAt, cellCentre } from '../../src-main/geometry/grid.ts';
import { cellsUnder, contains, distanceToPolygon } from '../../src-main/geometry/polygon.ts';
import { HOME, KIOSK, underWay } from '../support/journeys.ts';
import { NORTH_GAP, openLab, scripted, SOUTH_GAP, twoRooms } from '../support/lab.ts';

const RADIUS = 0.18;
const box = (left, bottom, right, top) => [
  { x: left, y: bottom },
  { x: right, y: bottom },
  { x: right, y: top },
  { x: left, y: top },
];
const plan = twoRooms({ openings: [NORTH_GAP, SOUTH_GAP] });

/** Draws a zone, and returns how near the robot's centre has truly come to it since. */
async function keepOut(lab, corners) {
  await lab.call('zones.create', { floor: 'Lab', name: 'Wet floor', corners });
  let nearest = Infinity;
  const drive = lab.simulation.drive.bind(lab.simulation);
  lab.simulation.drive = (velocity) => {
    nearest = Math.min(nearest, distanceToPolygon(lab.simulation.pose, corners));
    drive(velocity);
  };
  return () => nearest;
}

describe.each([
  ['steered by the console', { robot: 'base' }],
  ['with no map', { robot: 'base', publishMap: false }],
  ['led by Nav2', { robot: 'turtlebot', cameras: [] }],
])('a robot %s', (_, options) => {
  test('goes the long way round a zone', async () => {
    const lab = await openLab(plan, options);
    const nearest = await keepOut(lab, box(5, 0, 7, 3));
    expect(await lab.run('kiosk', [{ point: KIOSK }])).toMatchObject({ status: 'succeeded' });
    expect(lab.awayFrom(KIOSK)).toBeLessThan(0.1);
    expect(nearest()).toBeGreaterThan(RADIUS);
    expect(nearest()).toBeLessThan(3);
  });
});

test('a zone drawn across a journey under way binds it at once', async () => {
  const { lab, task } = await underWay({ plan, robot: 'move-base', cameras: [] });
  const nearest = await keepOut(lab, box(5, 0, 7, 3));
  expect(await lab.finish(task)).toMatchObject({ status: 'succeeded' });
  expect(nearest()).toBeGreaterThan(RADIUS);
});

test('no tool takes a robot into a zone, and each refusal names it', async () => {
  const navigator = scripted(
    ['move', { direction: 'forward', repeat: 20 }],
    ['navigate_place', { place: 'P1' }],
    ['navigate_place', { place: 'P2' }],
    async (observation) => {
      expect(observation.candidates.filter(({ x }) => x > 3)).toEqual([]);
      await observation.pictures();
      return ['navigate_pixel', { view: 'front', point: [320, 420] }];
    },
  );
  const lab = await openLab(plan, { navigator, cameras: ['front'] });
  const nearest = await keepOut(lab, box(3, -1, 5, 9));
  await lab.call('places.create', { name: 'Inside', floor: 'Lab', x: 3.2, y: 4 });
  await lab.call('places.create', { name: 'Beyond', floor: 'Lab', ...KIOSK });
  const { steps } = await lab.run('anything');
  expect(steps.slice(0, 4).map(({ feedback }) => feedback.message)).toEqual([
    expect.stringContaining('the keep-out zone "Wet floor" is in the way'),
    'The keep-out zone "Wet floor" has "Inside" inside it.',
    'The keep-out zone "Wet floor" closes the only way to "Beyond".',
    expect.stringContaining('The keep-out zone "Wet floor" has'),
  ]);
  expect(nearest()).toBeGreaterThan(RADIUS);
});

test('a robot that a zone was drawn over stays where it is', async () => {
  const lab = await openLab(plan, { robot: 'base' });
  await keepOut(lab, box(1, 1, 2, 2));
  expect(await lab.run('kiosk', [{ point: KIOSK }])).toMatchObject({
    status: 'failed',
    reason: expect.stringContaining('An operator must drive it out'),
  });
  expect(lab.awayFrom(HOME)).toBe(0);
});

test('a polygon covers the cells inside and under its outline, and no others', async () => {
  const lattice = { width: 24, height: 20, resolution: 0.25, origin: { x: -1, y: -2, yaw: 0.4 } };
  const corner = fc.record({
    x: fc.integer({ min: -300, max: 600 }),
    y: fc.integer({ min: -300, max: 600 }),
  });
  await fc.assert(
    fc.property(fc.array(corner, { minLength: 3, maxLength: 7 }), (hundredths) => {
      const polygon = hundredths.map(({ x, y }) => ({ x: x / 100, y: y / 100 }));
      const cells = new Set(cellsUnder(lattice, polygon));
      const centres = Array.from({ length: 24 * 20 }, (_, cell) => cellCentre(lattice, cell));
      const isRight = (centre, cell) =>
        cells.has(cell)
          ? distanceToPolygon(centre, polygon) < 0.18
          : !contains(polygon, centre) && distanceToPolygon(centre, polygon) > 0.12;
      return (
        centres.every(isRight) &&
        polygon.every((point) => cellAt(lattice, point) < 0 || cells.has(cellAt(lattice, point)))
      );
    }),
    { seed: 4, numRuns: 60 },
  );
});
