import { BODY } from '../../native-bridge/simulator/body.ts';
import { DistanceField } from '../../native-bridge/simulator/referee/distance-field.ts';
import { Ground } from '../../native-bridge/simulator/referee/ground.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { Dice } from '../../src-main/bench/dice.ts';
import { cellAt, cellCentre } from '../../src-main/geometry/grid.ts';
import { readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import { pathLength } from '../../src-main/geometry/path.ts';
import { planPath } from '../../src-main/geometry/planner.ts';
import { distance, type Point } from '../../src-main/geometry/pose.ts';
import { Terrain } from '../../src-main/perception/terrain.ts';
import { millisecondsOf, percentile, type Row } from '../figure.ts';
import { floorFile, rooms } from '../places.ts';

const GOALS = 12;
const STARTS_PER_GOAL = 10;
/** Metres of the shortest path. A way to the room next door is not across the floor. */
const LEAST_LENGTH = 20;

interface Trip {
  start: Point;
  goal: Point;
  shortest: number;
}

/** Between rooms, with the referee's any-angle paths, which share no code with the planner. */
async function seededTrips(): Promise<{ trips: Trip[]; searches: number[] }> {
  const ground = await Ground.of((await loadWorld(floorFile())).world);
  const spots = rooms()
    .map((room) => cellCentre(ground.lattice, cellAt(ground.lattice, room)))
    .filter((spot) => ground.clearanceAt(spot) >= BODY.radius);
  const dice = new Dice('trips');
  const [trips, searches]: [Trip[], number[]] = [[], []];
  for (let number = 0; number < GOALS; number++) {
    const goal = dice.oneOf(spots)!;
    const field = new DistanceField(ground, BODY.radius, [cellAt(ground.lattice, goal)]);
    const all: Trip[] = [];
    searches.push(
      await millisecondsOf(() =>
        all.push(...spots.map((start) => ({ start, goal, shortest: field.metresFrom(start) }))),
      ),
    );
    const long = all.filter(({ shortest }) => shortest >= LEAST_LENGTH && shortest < Infinity);
    if (long.length > 0)
      trips.push(...Array.from({ length: STARTS_PER_GOAL }, () => dice.oneOf(long)!));
  }
  return { trips, searches };
}

export const measure: Row = async () => {
  const { grid } = await readMapFile(floorFile());
  const { trips, searches } = await seededTrips();
  const [first, later, excess]: [number[], number[], number[]] = [[], [], []];
  for (const { start, goal, shortest } of trips) {
    // Each task has a terrain of its own, whose clearances its first plan works out.
    const { costs } = new Terrain({ known: grid, published: grid }, start);
    const plan = () => planPath(costs, start, goal, BODY.radius);
    first.push(await millisecondsOf(plan));
    later.push(await millisecondsOf(plan));
    const path = await plan();
    if (distance(path.at(-1)!, goal) > grid.resolution) throw new Error('A goal was not reached.');
    excess.push(100 * (pathLength(path) / shortest - 1));
  }
  const samples = trips.length;
  return [
    {
      what: "Planning across utexas_gdc3, a task's first plan: p95",
      value: percentile(first, 95),
      unit: 'ms',
      target: { atMost: 20 },
      baseline: { what: "the referee's search of the floor", value: percentile(searches, 50) },
      samples,
    },
    {
      what: 'The same plan, later in the task: p95',
      value: percentile(later, 95),
      unit: 'ms',
      target: { atMost: 20 },
      samples,
    },
    {
      what: 'Its length over the shortest safe path: p95',
      value: percentile(excess, 95),
      unit: '%',
      target: { atMost: 2 },
      samples,
    },
    { what: 'The most over', value: Math.max(...excess), unit: '%', target: { atMost: 2 }, samples },
  ];
};
