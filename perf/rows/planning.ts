import { setTimeout as sleep } from 'node:timers/promises';
import { BODY } from '../../native-bridge/simulator/body.ts';
import { DistanceField } from '../../native-bridge/simulator/referee/distance-field.ts';
import { Ground } from '../../native-bridge/simulator/referee/ground.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { Dice } from '../../src-main/bench/dice.ts';
import { cellAt, cellCentre } from '../../src-main/geometry/grid.ts';
import { readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import { planAcross } from '../../src-main/geometry/long-range/plan-across.ts';
import { pathLength, type Path } from '../../src-main/geometry/path.ts';
import { planPath } from '../../src-main/geometry/planner.ts';
import { distance, ORIGIN, type Point } from '../../src-main/geometry/pose.ts';
import { SAFETY_MARGIN } from '../../src-main/harness/surroundings.ts';
import { Terrain } from '../../src-main/perception/terrain.ts';
import { millisecondsOf, percentile, type Row } from '../figure.ts';
import { floorFile, rooms } from '../places.ts';

const RADIUS = BODY.radius + SAFETY_MARGIN;
const LOOK_MS = 50;
const GOALS = 12;
const STARTS_PER_GOAL = 25;
/** Metres of the shortest path. A way to the room next door is not across the floor. */
const LEAST_LENGTH = 20;

interface Trip {
  start: Point;
  goal: Point;
  shortest: number;
}

/** Between rooms, with the referee's any-angle paths, which share no code with the planner. */
async function seededTrips(): Promise<Trip[]> {
  const ground = await Ground.of((await loadWorld(floorFile())).world);
  const spots = rooms()
    .map((room) => cellCentre(ground.lattice, cellAt(ground.lattice, room)))
    .filter((spot) => ground.clearanceAt(spot) >= RADIUS);
  const dice = new Dice('trips');
  const trips: Trip[] = [];
  for (let number = 0; number < GOALS; number++) {
    const goal = dice.oneOf(spots)!;
    const field = new DistanceField(ground, RADIUS, [cellAt(ground.lattice, goal)]);
    const long = spots
      .map((start) => ({ start, goal, shortest: field.metresFrom(start) }))
      .filter(({ shortest }) => shortest >= LEAST_LENGTH && shortest < Infinity);
    if (long.length > 0)
      trips.push(...Array.from({ length: STARTS_PER_GOAL }, () => dice.oneOf(long)!));
  }
  return trips;
}

export const measure: Row = async () => {
  const { grid } = await readMapFile(floorFile());
  const trips = await seededTrips();
  const freshCosts = async (start: Point) =>
    (await Terrain.of({ known: grid, published: grid }, start)).costs;
  const times: number[] = [];
  const excess: number[] = [];
  let costs = await freshCosts(ORIGIN);
  for (const { start, goal, shortest } of trips) {
    // As each task of a robot does with the last one's.
    costs = (await freshCosts(start)).borrowClearances(costs);
    // A robot looks round before it plans, and the garbage of making its terrain is collected then.
    await sleep(LOOK_MS);
    let path: Path = [];
    times.push(
      await millisecondsOf(async () => (path = await planAcross(costs, start, goal, RADIUS))),
    );
    if (distance(path.at(-1)!, goal) > grid.resolution) throw new Error('A goal was not reached.');
    excess.push(100 * (pathLength(path) / shortest - 1));
  }
  const cold: number[] = [];
  const cellByCell: number[] = [];
  for (const { start, goal } of trips.filter((_, index) => index % 3 === 0)) {
    const unread = await freshCosts(start);
    cold.push(await millisecondsOf(() => planAcross(unread, start, goal, RADIUS)));
    cellByCell.push(await millisecondsOf(() => planPath(costs, start, goal, RADIUS)));
  }
  const samples = trips.length;
  const p95 = (values: number[]) => percentile(values, 95);
  return [
    {
      ...{ what: 'Planning across utexas_gdc3: p95', value: p95(times), unit: 'ms', samples },
      target: { atMost: 20 },
      baseline: { what: 'A* over every cell', value: p95(cellByCell) },
    },
    {
      what: "If it is a robot's first plan on the floor: p95",
      value: p95(cold),
      unit: 'ms',
      samples: cold.length,
    },
    {
      what: 'Its length over the shortest safe path: p95',
      value: p95(excess),
      unit: '%',
      target: { atMost: 2 },
      samples,
    },
    { what: 'The most over', value: Math.max(...excess), unit: '%', samples },
  ];
};
