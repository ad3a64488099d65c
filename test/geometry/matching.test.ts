import { once } from 'node:events';
import { describe, expect, test, type TestContext } from 'vitest';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import {
  cellsWithin,
  filledGrid,
  FREE,
  OCCUPIED,
  UNKNOWN,
  type Grid,
} from '../../src-main/geometry/grid.ts';
import { readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import {
  localAgreement,
  refine,
  transformFromPairs,
} from '../../src-main/geometry/matching/align.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { identifyInWorker } from '../../src-main/geometry/matching/in-worker.ts';
import { identify, matchMap, type MapMatch } from '../../src-main/geometry/matching/match.ts';
import {
  degrees,
  distance,
  fromFrame,
  intoFrame,
  ORIGIN,
  poseFromFrame,
  poseIntoFrame,
  radians,
  wrapAngle,
  type Pose,
} from '../../src-main/geometry/pose.ts';
import {
  anyPose,
  CLUTTER_CHANGES,
  cropped,
  explored,
  mirrored,
  office,
  redrawn,
  reframed,
  seeded,
  thickened,
  wallCentre,
} from '../support/altered-maps.ts';
import { sample } from '../support/files.ts';

const PLAN = { rooms: 1, doorways: 1, furniture: 1, length: 20 };
const FLOOR = office(PLAN);
const MOVE = { x: 12.3, y: -7.7, yaw: 2.2 };

const sampleMap = async (context: TestContext, path: string) =>
  (await readMapFile(sample(context, `maps/${path}.yaml`))).grid;

const sampleWorld = async (context: TestContext, path: string, level?: string) =>
  (await loadWorld(sample(context, path), { level })).world;

function expectAligned(match: MapMatch, map: Grid, truth: Pose, metres = 0.1): void {
  expect(match.verdict, match.reason).toBe('same');
  const centre = wallCentre(map);
  expect(distance(fromFrame(match.transform, centre), fromFrame(truth, centre))).toBeLessThan(
    metres,
  );
  expect(Math.abs(degrees(wrapAngle(match.transform.yaw - truth.yaw)))).toBeLessThan(1);
}

function emptyRoom(width: number, height: number): Grid {
  const lattice = { width: width * 20, height: height * 20, resolution: 0.05, origin: ORIGIN };
  const grid = filledGrid(lattice, OCCUPIED);
  for (let row = 2; row < grid.height - 2; row++) {
    grid.cells.fill(FREE, row * grid.width + 2, (row + 1) * grid.width - 2);
  }
  return grid;
}

describe('the same floor', () => {
  test('gets exactly no transform if it has not moved', () => {
    expect(matchMap(FLOOR, FLOOR)).toMatchObject({
      verdict: 'same',
      transform: ORIGIN,
      agreement: 1,
    });
  });

  test.for(
    Object.entries({
      'turned by its origin': () => reframed(FLOOR, MOVE),
      'drawn coarser, with thicker walls': () =>
        redrawn(thickened(FLOOR), MOVE, { resolution: 0.1 }),
      'drawn finer, and a little bent': () =>
        redrawn(FLOOR, MOVE, { resolution: 0.03, warp: 0.07 }),
      'with doors shut': () => redrawn(office({ ...PLAN, shut: true }), MOVE),
      'without its furniture': () => redrawn(office({ ...PLAN, furniture: undefined }), MOVE),
      'half explored': () => redrawn(explored(FLOOR, seeded(1), { stops: 30 }), MOVE),
    }),
  )('is found %s, whichever map is the stored one', ([, alter]) => {
    const map = alter();
    expectAligned(matchMap(map, FLOOR), map, MOVE);
    expectAligned(matchMap(FLOOR, map), FLOOR, poseIntoFrame(MOVE, ORIGIN));
  });

  test('is found far from the origin', () => {
    const move = { x: 500_000, y: 4_000_000, yaw: -1 };
    expectAligned(matchMap(reframed(FLOOR, move), FLOOR), reframed(FLOOR, move), move);
  });
});

describe('another floor', () => {
  test.for(
    Object.entries({
      'other rooms': () => office({ ...PLAN, rooms: 2 }),
      'other doorways': () => office({ ...PLAN, doorways: 2 }),
      'the mirror image': () => mirrored(FLOOR),
    }),
  )('with the same shell and %s is not the same, even in the same frame', ([, build]) => {
    expect(matchMap(build(), FLOOR).verdict).not.toBe('same');
    expect(matchMap(redrawn(build(), MOVE), FLOOR).verdict).not.toBe('same');
  });

  test.for([1, 2, 3, 4, 5, 6])('is not the same from a glimpse of like rooms, seed %i', (seed) => {
    const plan = { rooms: seed, doorways: seed, length: 25 };
    const glimpse = explored(office({ ...plan, doorways: seed + 10 }), seeded(seed), { stops: 12 });
    expect(matchMap(glimpse, office(plan)).verdict).not.toBe('same');
  });
});

describe('too little to go by', () => {
  test('a symmetric floor is doubtful once it has moved', () => {
    const hall = emptyRoom(14, 9);
    expect(matchMap(hall, hall).verdict).toBe('same');
    expect(matchMap(redrawn(hall, MOVE), hall)).toMatchObject({
      verdict: 'doubtful',
      reason: 'The map fits this floor in more than one way.',
    });
  });

  test('a bare corridor is doubtful, even in the same frame', () => {
    const corridor = emptyRoom(60, 2);
    expect(matchMap(cropped(corridor, { x: 30, y: 1 }, 12), corridor).verdict).toBe('doubtful');
  });

  test('a blank map is doubtful, and a blank floor is nobody’s', () => {
    const blank = filledGrid(FLOOR, UNKNOWN);
    expect(matchMap(blank, FLOOR)).toMatchObject({ verdict: 'doubtful', agreement: 0 });
    expect(matchMap(FLOOR, blank).verdict).toBe('different');
  });
});

describe('among several floors', () => {
  const ours = { id: 'ours', map: FLOOR };
  const similar = { id: 'similar', map: office({ ...PLAN, doorways: 2 }) };
  const hall = { id: 'hall', map: emptyRoom(14, 9) };
  const moved = reframed(FLOOR, MOVE);

  test('the right one is picked, or none', () => {
    expect(identify(moved, [similar, hall, ours])).toMatchObject({ id: 'ours', verdict: 'same' });
    expect(identify(moved, [hall])).toBeNull();
    expect(identify(moved, [])).toBeNull();
  });

  test('twins are doubtful, unless the map is in the frame of just one', () => {
    const twin = { id: 'twin', map: reframed(FLOOR, { x: 3, y: 0, yaw: 1 }) };
    expect(identify(moved, [twin, ours])?.verdict).toBe('doubtful');
    expect(identify(FLOOR, [twin, ours])).toMatchObject({ id: 'ours', verdict: 'same' });
    expect(identify(FLOOR, [{ ...ours, id: 'twin' }, ours])?.verdict).toBe('doubtful');
  });

  test('a worker gives the same answer, after calls that were given up running or waiting', async () => {
    const [running, waiting, kept] = [1, 2, 3].map(() => new AbortController());
    const calls = [running, waiting, kept].map(({ signal }) =>
      identifyInWorker(moved, [{ id: ours.id, packed: packGrid(ours.map) }], signal),
    );
    await once(process, 'worker');
    waiting.abort(new Error('Gone.'));
    await expect(calls[1]).rejects.toThrow('Gone.');
    running.abort(new Error('Closed.'));
    await expect(calls[0]).rejects.toThrow('Closed.');
    expect(await calls[2]).toEqual(identify(moved, [ours]));
  });
});

describe('aligning by hand', () => {
  const pair = (x: number, y: number, slip = 0) => ({
    map: intoFrame(MOVE, { x: x + slip, y: y - slip }),
    floor: { x, y },
  });

  test('pairs of points give the transform, and their slips average out', () => {
    const close = {
      x: expect.closeTo(MOVE.x),
      y: expect.closeTo(MOVE.y),
      yaw: expect.closeTo(MOVE.yaw),
    };
    expect(transformFromPairs([pair(0, 0), pair(9, 4)])).toEqual(close);
    const corners = [pair(0, 0, 0.2), pair(8, 0, -0.2), pair(8, 8, 0.2), pair(0, 8, -0.2)];
    expect(transformFromPairs(corners)).toEqual(close);
  });

  test('pairs that cannot give one are refused', () => {
    expect(() => transformFromPairs([pair(0, 0)])).toThrow('at least two pairs');
    expect(() => transformFromPairs([pair(0, 0), pair(0.3, 0)])).toThrow('too close together');
    expect(() => transformFromPairs([pair(0, 0), pair(5, 0, 3)])).toThrow('not the same spots');
  });

  test('a rough guess is refined, and a wrong one is left as it is', () => {
    const map = redrawn(FLOOR, MOVE);
    const rough = poseFromFrame({ x: 0.7, y: -0.9, yaw: radians(4) }, MOVE);
    expectAligned(refine(map, FLOOR, rough), map, MOVE, 0.03);
    const wrong = poseFromFrame({ x: 5, y: -3, yaw: 0.7 }, MOVE);
    expect(refine(map, FLOOR, wrong)).toMatchObject({ verdict: 'different', transform: wrong });
  });

  test('the operator’s guess settles a symmetric floor', () => {
    const hall = emptyRoom(14, 9);
    const map = redrawn(hall, MOVE);
    expectAligned(refine(map, hall, { ...MOVE, x: MOVE.x + 0.3 }), map, MOVE);
  });

  test('round one spot, maps are alike, changed or unknown', () => {
    const [changed, unseen, untouched] = [5, 11, 17].map((x) => ({ x, y: 5.5 }));
    const later = { ...FLOOR, cells: FLOOR.cells.slice() };
    for (const cell of cellsWithin(later, changed, 1.6)) later.cells[cell] = FREE;
    for (const cell of cellsWithin(later, unseen, 2)) later.cells[cell] = UNKNOWN;
    const at = (spot) => localAgreement(redrawn(later, MOVE), FLOOR, MOVE, spot, 1.5);
    expect(at(untouched)).toBeGreaterThan(0.95);
    expect(at(changed)).toBeLessThan(0.5);
    expect(at(unseen)).toBeNull();
    expect(at({ x: -40, y: 0 })).toBeNull();
  });
});

describe('the sample maps', () => {
  const WING = { x: 0.1, y: 0.1, yaw: 0 };
  const wingAndFloor = (context: TestContext) =>
    Promise.all(['utexas_gdc3_wing/3ne', 'utexas_gdc3/3'].map((path) => sampleMap(context, path)));

  test('the wing is found on its floor', async (context) => {
    const [wing, floor] = await wingAndFloor(context);
    expectAligned(matchMap(wing, floor), wing, WING, 0.02);
  });

  test.for(Object.keys(CLUTTER_CHANGES).map((how, seed) => ({ how, seed })))(
    'the wing is found turned and shifted, with a tenth changed: $how',
    async ({ how, seed }, context) => {
      const [wing, floor] = await wingAndFloor(context);
      const random = seeded(seed);
      const move = anyPose(random);
      const map = redrawn(CLUTTER_CHANGES[how](wing, 0.1, random), move);
      expectAligned(matchMap(map, floor), map, poseFromFrame(WING, move));
    },
  );

  test('no other map is the wing', { tags: ['long'] }, async (context) => {
    const paths = [
      'aws_small_house/map',
      'mit_stata_basement/stata_basement',
      'nav2_depot/depot',
      'nav2_tb3_sandbox/tb3_sandbox',
      'nav2_warehouse/warehouse',
      'willow_garage/willow-2010-02-18-0.10',
    ];
    const floors = await Promise.all(
      paths.map(async (id) => ({ id, map: await sampleMap(context, id) })),
    );
    expect(identify(await sampleMap(context, 'utexas_gdc3_wing/3ne'), floors)).toBeNull();
  });

  test('a map whose walls load as unknown is matched by the edge of its floor', async (context) => {
    const floor = await sampleMap(context, 'willow_garage/willow-2010-02-18-0.10');
    const map = redrawn(floor, MOVE);
    expectAligned(matchMap(map, floor), map, MOVE);
  });

  test('a house is told from nine others', async (context) => {
    const houses = await Promise.all(
      Array.from({ length: 10 }, async (_, i) => ({
        id: `house ${i}`,
        map: publishedMap(await sampleWorld(context, `houses/house_${i}.json`)),
      })),
    );
    const map = redrawn(houses[0].map, MOVE);
    expectAligned(matchMap(map, houses[0].map), map, MOVE);
    expect(identify(map, houses.slice(1))).toBeNull();
  });

  test('a hotel’s lobby is not the level above it', async (context) => {
    const level = async (name: string) =>
      publishedMap(await sampleWorld(context, 'buildings/hotel.building.yaml', name));
    expect(matchMap(await level('L1'), await level('L2')).verdict).not.toBe('same');
  });
});
