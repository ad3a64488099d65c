import { describe, expect, test } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { canFillDisk, fillDisk } from '../support/disk.ts';
import { scratchFolder, whenFinished } from '../support/files.ts';
import { eventually, NORTH_GAP, twoRooms, worldOf } from '../support/lab.ts';
import { logEntries } from '../support/logs.ts';
import { startServe, until } from '../support/processes.ts';

describe.concurrent.each(['base', 'turtlebot'])('a disk that fills while a %s drives', (robot) => {
  test('shows its tasks as paused, and moves nothing until they are resumed', async (context) => {
    context.skip(!canFillDisk, 'it needs prlimit');
    const world = await worldOf(twoRooms({ openings: [NORTH_GAP] }), context);
    const simulator = await startSimulator({ world, port: 0, speed: 4, robot, cameras: [] });
    const { simulation } = simulator;
    const data = scratchFolder(context);
    const { call, child, kill } = await startServe(['--data', data]);
    whenFinished(context, () => Promise.all([kill(), simulator.close()]));
    const letPass = (seconds, since = simulation.time) =>
      eventually(() => simulation.time > since + seconds);
    const { id: robotId } = await call('robots.add', { name: 'Ada', url: simulator.url });
    const { floor } = await until(async () =>
      (await call('robots.list', {})).find((it) => it.localised),
    );
    await call('places.create', { name: 'Kiosk', floor, x: 5, y: 6 });
    const first = await call('tasks.create', { robotId, goal: 'kiosk' });
    await call('tasks.create', { robotId, goal: 'kiosk' });
    await eventually(() => simulation.pose.y > 2);

    const makeRoom = fillDisk(child.pid);
    await until(async () => (await call('tasks.get', first)).status !== 'running');
    const paused = { status: 'paused', reason: expect.stringContaining('the disk is full') };
    expect(await call('tasks.list', {})).toMatchObject([paused, paused]);
    await expect(call('tasks.resume', first)).rejects.toThrow('the disk is full');
    await letPass(3);
    const { pose } = simulation;
    makeRoom();
    await letPass(10);
    expect(simulation.pose).toEqual(pose);
    expect(await call('tasks.list', {})).toMatchObject([paused, paused]);

    await call('tasks.resume', first);
    await until(async () => (await call('tasks.get', first)).status === 'succeeded');
    expect(logEntries(data).some(({ linesLost }) => linesLost > 0)).toBe(true);
  });
});
