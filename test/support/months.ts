import { Scene } from '../../native-bridge/simulator/scene/scene.ts';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import {
  distanceTo,
  furnitureFootprint,
  overlap,
  cornersOf,
  wallFootprint,
} from '../../native-bridge/simulator/worlds/footprint.ts';
import { PassableFloor } from '../../native-bridge/simulator/worlds/passable-floor.ts';
import { chooseStart } from '../../native-bridge/simulator/worlds/start.ts';
import { CostMap } from '../../src-main/geometry/cost-map.ts';
import { cellAt, cellCentre, FREE } from '../../src-main/geometry/grid.ts';
import { advance, between, distance } from '../../src-main/geometry/pose.ts';
import { whenFinished } from './files.ts';
import { eventually, openLab } from './lab.ts';

const [HOUR, MONTH] = [3_600_000, 30 * 86_400_000];
const MOVED_SHARE = 0.2;
const MISS_RATE = 0.2;

const randomFrom = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** Starts a lab's simulator again on a changed world. It is the same building, so its frame is the same. */
export async function refurnish(lab, world, { context, ...options } = {}) {
  const simulator = await startSimulator({ world, port: 0, lockstep: true, ...options });
  whenFinished(context, () => simulator.close());
  await lab.call('robots.update', { id: lab.robotId, url: simulator.url });
  lab.simulation = simulator.simulation;
  await lab.robotIs(({ link, localised }) => link === 'online' && localised);
}

/** Whether a spot is one that the robot can drive to. */
function reachableIn(world, start) {
  const map = publishedMap(world);
  const costs = CostMap.ofFreeSpace(map);
  const cells = new Set([cellAt(map, start)]);
  for (const cell of cells)
    for (const next of costs.neighboursWithRoom(cell, 0.27)) cells.add(next);
  const spots = [...cells].map((cell) => cellCentre(map, cell));
  return { spots, costs, has: (spot) => cells.has(cellAt(map, spot)) };
}

/** Moves a fifth of some pieces at least 1.5 m, each to any spot where it fits and shuts no way. */
function rearranged(world, isAmong, start, random) {
  const furniture = [...world.furniture];
  const bare = publishedMap({ ...world, furniture: [] });
  const { spots } = reachableIn(world, start);
  const order = furniture
    .flatMap((piece, i) => (isAmong(piece) ? [[random(), i]] : []))
    .sort(([a], [b]) => a - b);
  let left = Math.round(MOVED_SHARE * order.length);
  for (const [, i] of order) {
    if (left === 0) break;
    const others = [
      ...world.walls.map(wallFootprint),
      ...furniture.toSpliced(i, 1).map(furnitureFootprint),
    ];
    const floor = new PassableFloor(bare, others);
    for (let attempt = 0; attempt < 300; attempt++) {
      const piece = {
        ...furniture[i],
        ...spots[Math.floor(random() * spots.length)],
        yaw: (Math.floor(random() * 4) * Math.PI) / 2,
      };
      const print = furnitureFootprint(piece);
      const keptClear = [start, ...world.doors.map(({ from, to }) => between(from, to, 0.5))];
      const fits =
        distance(piece, furniture[i]) > 1.5 &&
        keptClear.every((spot) => distanceTo(print, spot) > 0.9) &&
        cornersOf(print).every((corner) => bare.cells[cellAt(bare, corner)] === FREE) &&
        !others.some((other) => overlap(other, print));
      if (!fits || !floor.add(print)) continue;
      furniture[i] = piece;
      left--;
      break;
    }
  }
  return { ...world, furniture };
}

/** A place before each piece that the robot can stand at, and some in the open that are about nothing. */
async function placesIn(world, start, random) {
  const reachable = reachableIn(world, start);
  const scene = await Scene.build(world);
  const named = world.furniture.flatMap((piece, index) => {
    const spot = advance(piece, piece.yaw, piece.size.depth / 2 + 0.8);
    const hasView = scene.clearance(advance(spot, piece.yaw, -0.4), 1) > 0.3;
    if (piece.kind === 'box' || !reachable.has(spot) || !hasView) return [];
    return { name: `${piece.kind} ${index}`, ...spot, yaw: piece.yaw + Math.PI, index };
  });
  const open = reachable.spots.filter((spot) => reachable.costs.clearanceAt(spot) > 0.7);
  const corners = Array.from({ length: Math.ceil(named.length / 4) }, (_, i) => ({
    name: `Corner ${i}`,
    ...open[Math.floor(random() * open.length)],
  }));
  return [...named, ...corners];
}

/**
 * An operator names the places, and a robot tours them. Each month a fifth of the furniture moves and the
 * robot visits every place once more. A stale place counts as flagged if it is in review straight after that
 * one visit. A good one counts if it is in review after any task of the month.
 */
export async function liveMonths(world, { seed, months, misses, most, context, ...setup }) {
  const random = randomFrom(seed);
  const start = chooseStart(world);
  let visits = 0;
  const robot = {
    ...setup,
    start,
    missRate: MISS_RATE,
    seed,
    context,
    missSpell: misses === 'visit' ? () => visits : undefined,
  };
  world = {
    ...world,
    doors: world.doors.map((door) => ({
      ...door,
      open: true,
      locked: false,
      closesBeyond: undefined,
    })),
  };
  const { now } = Date;
  let skipped = 0;
  Date.now = () => now() + skipped;
  whenFinished(context, () => (Date.now = now));
  const lab = await openLab(world, robot);
  const { floor } = await lab.robot();
  const all = await placesIn(world, start, random);
  let places = [];
  for (const { index, ...place } of all
    .sort((a, b) => distance(a, start) - distance(b, start))
    .slice(0, most)) {
    const { id } = await lab.call('places.create', { ...place, floor });
    places.push({ ...place, id, piece: world.furniture[index] });
  }

  const score = { stale: 0, staleFlagged: 0, good: 0, goodFlagged: 0, unreached: 0, errors: [] };
  for (let month = 0; month <= months; month++) {
    if (month > 0) {
      skipped += MONTH;
      const hasPlace = (piece) => places.some((place) => place.piece === piece);
      world = rearranged(world, (piece) => !hasPlace(piece), start, random);
      world = rearranged(world, hasPlace, start, random);
      await refurnish(lab, world, robot);
    }
    const isStale = ({ piece }) => piece !== undefined && !world.furniture.includes(piece);
    const [everFlagged, flaggedAtVisit] = [new Map(), new Map()];
    for (const left = [...places]; left.length > 0;) {
      const { pose } = lab.simulation;
      const place = left.sort((a, b) => distance(b, pose) - distance(a, pose)).pop();
      skipped += HOUR;
      visits++;
      const { id } = await lab.call('review.check', { id: place.id, robotId: lab.robotId });
      const task = await eventually(async () => {
        for (const { id } of await lab.call('help.list'))
          await lab.call('help.answer', { id, text: 'Done', opened: true });
        const now = await lab.call('tasks.get', { id });
        return now.reason !== null && now;
      });
      for (const { place } of (await lab.call('review.list')).places)
        everFlagged.set(place.id, place.doubt);
      const { doubt } = await lab.call('places.get', place);
      if (task.status === 'succeeded') flaggedAtVisit.set(place, { doubt, found: task.reason });
      else score.unreached++;
    }
    for (const [place, { doubt, found }] of month > 0 ? flaggedAtVisit : []) {
      const [count, isFlagged] = isStale(place)
        ? ['stale', doubt !== null]
        : ['good', everFlagged.has(place.id)];
      score[count]++;
      if (isFlagged) score[`${count}Flagged`]++;
      if (isFlagged !== isStale(place))
        score.errors.push(
          `${count} "${place.name}": ${isFlagged ? everFlagged.get(place.id) : found}`,
        );
    }
    // The operator retires what is stale, and keeps the rest.
    for (const place of places) {
      if (isStale(place)) await lab.call('places.retire', place);
      else if (everFlagged.has(place.id)) await lab.call('review.keep', place);
    }
    places = places.filter((place) => !isStale(place) && flaggedAtVisit.has(place));
  }
  await lab.core.close();
  Date.now = now;
  return score;
}
