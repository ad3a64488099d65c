import { expect, onTestFinished, test } from 'vitest';
import { sample, scratchFolder } from './support/files.ts';
import { evolife, startServe, startSim, until } from './support/processes.ts';

const GOAL = { x: -4.77, y: 32.93 };

test(
  'on a real floor: ask once, go straight there after a kill, ask again once retired',
  { tags: ['long'], timeout: 300_000 },
  async (context) => {
    const map = sample(context, 'maps/utexas_gdc3/3.yaml');
    const data = scratchFolder();
    const started = async (process) => {
      onTestFinished(async () => void (await (await process).kill()));
      return process;
    };
    const simulate = (start, port = '0') =>
      started(startSim(['--world', map, '--speed', '20', `--start=${start}`, '--port', port]));
    expect(await evolife(['map', 'import', map, '--floor', 'GDC 3', '--data', data])).toMatchObject(
      { code: 0 },
    );

    let simulator = await simulate('-30.02,-8.82,0');
    let server = await started(startServe(['--data', data]));
    const { id: robotId } = await server.call('robots.add', { name: 'Segbot', url: simulator.url });
    const robot = async () => (await server.call('robots.list', {}))[0];
    const metresToGo = async () =>
      Math.hypot((await robot()).pose.x - GOAL.x, (await robot()).pose.y - GOAL.y);
    const begin = () => server.call('tasks.create', { robotId, goal: 'Go to the seminar room' });
    const settled = ({ id }) =>
      until(async () => {
        const task = await server.call('tasks.get', { id });
        return task.status !== 'queued' && task.status !== 'running' && task;
      });

    const first = await begin();
    expect(await settled(first)).toMatchObject({ status: 'waiting', questions: 1 });
    expect(await robot()).toMatchObject({ floor: 'GDC 3', link: 'online' });
    expect(await metresToGo()).toBeGreaterThan(30);
    const [request] = await server.call('help.list', {});
    await server.call('help.answer', { id: request.id, text: 'Over there', point: GOAL });
    expect(await settled(first)).toMatchObject({ status: 'succeeded', questions: 1 });
    expect(await metresToGo()).toBeLessThan(0.25);
    const [place, ...namesakes] = await server.call('places.search', { text: 'seminar room' });
    expect(namesakes).toEqual([]);

    await Promise.all([server.kill(), simulator.kill()]);
    simulator = await simulate('21.33,-6.27,1', new URL(simulator.url).port);
    server = await started(startServe(['--data', data]));
    expect(await server.call('robots.add', { name: 'Segbot', url: simulator.url })).toMatchObject({
      id: robotId,
    });
    const second = await settled(await begin());
    expect(second).toMatchObject({ status: 'succeeded', questions: 0 });
    expect(second.decisions).toBeLessThanOrEqual(4);
    expect(await metresToGo()).toBeLessThan(0.25);
    expect(await server.call('floors.list', {})).toHaveLength(1);

    await server.call('places.retire', { id: place.id });
    expect(await settled(await begin())).toMatchObject({ status: 'waiting', questions: 1 });
  },
);
