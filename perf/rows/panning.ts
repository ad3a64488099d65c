import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { distance, type Point } from '../../src-main/geometry/pose.ts';
import { percentile, type Figure, type Row } from '../figure.ts';
import { dataWith, FLOOR, floorFile, rooms, seededPlaces } from '../places.ts';
import { addRobots, newPage, serve, simulate, until, type Served } from '../stage.ts';

const PLACES = 10_000;
const ROBOTS = 8;
/** In pixels. They come back to where they began. */
const DRAGS = [
  [200, 40],
  [-200, 80],
  [-160, -80],
  [160, -40],
] as const;
const DRAG_STEPS = 30;
/** Time for the map to glide to a halt, and to fetch and draw what has come into view. */
const AFTER_DRAG_MS = 500;

/** Runs in the page. The milliseconds between its frames, until `frames` is asked for. */
const RECORDER = `(() => {
  const times = [];
  let next = requestAnimationFrame(function tick(time) {
    times.push(time);
    next = requestAnimationFrame(tick);
  });
  window.framesSoFar = () => {
    cancelAnimationFrame(next);
    return times.slice(1).map((time, index) => time - times[index]);
  };
})()`;

async function centreOfMap(page: Page): Promise<[number, number]> {
  const { x, y, width, height } = (await page.locator('#map').boundingBox())!;
  return [x + width / 2, y + height / 2];
}

/** The middle of this floor is a courtyard, with nothing to draw. */
async function centreOnRobot(page: Page): Promise<void> {
  const { x, y } = (await page.locator('#map .robot-body').nth(2).boundingBox())!;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(...(await centreOfMap(page)), { steps: 2 });
  // Held still, so that the map does not glide on.
  await sleep(100);
  await page.mouse.up();
}

async function framesOfDrags(page: Page): Promise<number[]> {
  const [x, y] = await centreOfMap(page);
  await page.evaluate(RECORDER);
  for (const [across, down] of DRAGS) {
    await page.mouse.move(x - across / 2, y - down / 2);
    await page.mouse.down();
    await page.mouse.move(x + across / 2, y + down / 2, { steps: DRAG_STEPS });
    await page.mouse.up();
    await sleep(AFTER_DRAG_MS);
  }
  return page.evaluate<number[]>('framesSoFar()');
}

async function framesAtEachZoom(page: Page, { call }: Served) {
  const poses = async () => (await call('robots.list', {})).map(({ pose }) => pose!);
  const before = await poses();
  await page.getByRole('button', { name: 'Fit the floor' }).click();
  await sleep(AFTER_DRAG_MS);
  const far = await framesOfDrags(page);
  await centreOnRobot(page);
  for (let step = 0; step < 2; step++) {
    await page.getByRole('button', { name: 'Zoom in' }).click();
    await sleep(AFTER_DRAG_MS);
  }
  const close = await framesOfDrags(page);
  const moved = (await poses()).filter((pose, index) => distance(pose, before[index]!) > 0.2);
  return { 'zoomed out': far, 'zoomed in': close, moving: moved.length };
}

/** Rooms that lie far apart, in order round the floor. */
function stations(): Point[] {
  const data = rooms();
  const chosen = data.slice(0, 1);
  const room = (spot: Point) => Math.min(...chosen.map((other) => distance(spot, other)));
  while (chosen.length < ROBOTS) chosen.push(data.reduce((a, b) => (room(b) > room(a) ? b : a)));
  return chosen.sort((a, b) => Math.atan2(a.y, a.x) - Math.atan2(b.y, b.x));
}

/** All go round the stations the same way, so that they seldom wait for each other. */
async function setOff({ call }: Served, robotIds: string[], spots: Point[]): Promise<void> {
  const goals = await Promise.all(
    spots.map(({ x, y }, at) => call('places.create', { name: `Stop ${at}`, floor: FLOOR, x, y })),
  );
  for (const [start, robotId] of robotIds.entries()) {
    for (const ahead of [2, 4, 6]) {
      const { id, name } = goals[(start + ahead) % ROBOTS]!;
      await call('tasks.create', { robotId, goal: name, placeId: id });
    }
  }
}

export const measure: Row = async () => {
  const places = await seededPlaces(PLACES);
  const spots = stations();
  const [served, { urls }, page] = await Promise.all([
    dataWith([]).then(serve),
    simulate(ROBOTS, ['--world', floorFile(), ...spots.map(({ x, y }) => `--start=${x},${y},0`)]),
    newPage(),
  ]);
  await setOff(served, await addRobots(served, urls), spots);
  await page.goto(served.url);
  await until('the robots to be drawn', async () => (await page.locator('.plan').count()) > 0);
  const without = await framesAtEachZoom(page, served);

  await served.call('places.import', { text: JSON.stringify(places), floor: FLOOR });
  await until('the places', async () => (await page.locator('.place-pin').count()) > 50);
  const frames = await framesAtEachZoom(page, served);

  const baseline = "with only the robots' goals as places";
  return [
    ...(['zoomed out', 'zoomed in'] as const).map((zoom): Figure => ({
      what: `Panning with 10,000 places and 8 robots, ${zoom}, p95 frame`,
      ...{ value: percentile(frames[zoom], 95), unit: 'ms', target: { atMost: 33 } },
      baseline: { what: baseline, value: percentile(without[zoom], 95) },
      samples: frames[zoom].length,
    })),
    {
      ...{ what: 'Robots that drove meanwhile', value: frames.moving, unit: 'robots' },
      baseline: { what: baseline, value: without.moving },
      samples: ROBOTS,
    },
  ];
};
