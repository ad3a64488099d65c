import { GROW_EVERY_MS, startBigMap } from '../big-map.ts';
import { percentile, type Row } from '../figure.ts';
import { addRobots, end, simulate, until } from '../stage.ts';
import { StopButton, TARGET_MS } from '../stop-button.ts';
import { now, serveWatched } from '../watching.ts';

const SECONDS = 60;
/** Corners of the room that the mapping robot is in. */
const ENDS = [
  { x: 2, y: 2 },
  { x: 6, y: 6 },
];

/** Stop for a bystander, while the robot that makes the huge map is given one task after another on it. */
export const measure: Row = async () => {
  const [served, map, { urls }] = await Promise.all([serveWatched(), startBigMap(), simulate(1)]);
  const { call } = served;
  const [bystander = '', robotId = ''] = await addRobots(served, [...urls, map.url]);
  const floor = (await call('robots.list', {})).find(({ id }) => id === robotId)!.floor!;
  const ends: string[] = [];
  for (const spot of ENDS)
    ends.push((await call('places.create', { name: `Corner ${spot.x}`, floor, ...spot })).id);
  const button = new StopButton(served);
  const atRest = await button.baseline(urls[0]!, bystander);

  async function shuttle(): Promise<number> {
    let tasks = 0;
    for (const began = now(); now() < began + 1000 * SECONDS; tasks++) {
      const order = { robotId, goal: 'the other corner', placeId: ends[tasks % 2]! };
      const { id } = await call('tasks.create', order);
      const { status, reason } = await until('a task', async () => {
        const task = await call('tasks.get', { id });
        return task.status !== 'queued' && task.status !== 'running' && task;
      });
      if (status !== 'succeeded') throw new Error(`A task was ${status}. ${reason ?? ''}`);
    }
    return tasks;
  }
  const growing = setInterval(map.grow, GROW_EVERY_MS);
  const tasks = await button.keepPressing(urls[0]!, bystander, shuttle());
  clearInterval(growing);
  const stops = (await button.delays()).map(({ ms }) => ms);
  await end(served.child);
  const samples = stops.length;
  return [
    {
      what: `Stop while another robot does ${tasks} tasks on its growing 4000 × 4000 map: p99`,
      ...{ value: percentile(stops, 99), unit: 'ms', target: { atMost: TARGET_MS }, samples },
      baseline: { what: 'before its first task', value: percentile(atRest, 99) },
    },
    { what: 'The slowest of those', value: Math.max(...stops), unit: 'ms', samples },
  ];
};
