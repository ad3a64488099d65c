import { once } from 'node:events';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { scratchFolder } from '../support/files.ts';
import { evolife, startServe, startSim, until } from '../support/processes.ts';
import { expectRefusal, forThisTest, roomMap } from './helpers.ts';

test.for([
  '',
  'serve',
  'sim',
  'run',
  'map',
  'map info',
  'map import',
  'places',
  'places list',
  'tool',
  'mcp',
  'key',
  'key set',
  'key remove',
])('evolife %s --help', async (command) => {
  const { code, stdout } = await evolife([...command.split(' ').filter(Boolean), '--help']);
  expect(code).toBe(0);
  expect(stdout).toContain(`Usage: evolife ${command}`);
});

test.for([
  ['srve', 'no command "srve"'],
  ['--data elsewhere places list', 'Put --data after "places"'],
  ['serve now', 'too many arguments'],
  ['serve --port 70000', '0 to 65535'],
  ['serve --speed 2', '--speed needs --demo'],
  ['mcp --wait 60', '1 to 45'],
  ['sim --cameras front,top', 'front,left,back,right'],
  ['sim --robot spot', 'nav2, move-base'],
  ['sim --cameras=', 'front,left,back,right'],
  ['sim --speed 0', 'above 0'],
  ['sim --start=1,2', 'X,Y,YAW'],
  ['sim --start=1,,2', 'X,Y,YAW'],
  ['sim --lockstep --speed 2', 'cannot be used with'],
  ['sim --port 0 --world nowhere.yaml', 'nowhere.yaml'],
  ['map info nowhere.yaml --json', 'nowhere.yaml'],
  ['map import room.yaml', '--floor'],
  ['run --port 0 the lift', 'no robots'],
])('evolife %s is refused', async ([line, cause]) => {
  const cwd = scratchFolder();
  expectRefusal(await evolife(line!.split(' '), { cwd, env: { EVOLIFE_DATA: cwd } }), cause!);
});

test('a file given as the data directory is refused', async () => {
  expectRefusal(await evolife(['places', 'list', '--data', roomMap()]), 'it is a file');
});

test('map info describes a map to programs and to people', async () => {
  const file = roomMap();
  expect(JSON.parse((await evolife(['map', 'info', file, '--json'])).stdout)).toMatchObject({
    width: 60,
    height: 40,
    resolution: 0.1,
    origin: [-3, -2, 0],
    free: 58 * 38,
    occupied: 60 * 40 - 58 * 38,
    unknown: 0,
    warnings: [],
  });
  expect((await evolife(['map', 'info', file])).stdout).toContain('60 × 40 cells, 6.0 × 4.0 m');
});

test(
  'memory commands give the same with a console running and without',
  { tags: ['long'] },
  async () => {
    const data = ['--data', scratchFolder()];
    const importMap = (floor: string, width: number) =>
      evolife(['map', 'import', roomMap(width), '--floor', floor, '--json', ...data]);
    const list = async (...flags: string[]) =>
      (await evolife(['places', 'list', ...flags, ...data])).stdout;

    expect(JSON.parse((await importMap('Fifth', 50)).stdout)).toMatchObject({ name: 'Fifth' });
    expect(await list()).toBe('There are no active places.\n');

    const { call, kill } = forThisTest(await startServe(data));
    expect(JSON.parse((await importMap('Sixth', 60)).stdout)).toMatchObject({ name: 'Sixth' });
    await call('places.create', { name: 'Lift\u001b[2J', floor: 'Sixth', x: 1, y: -0.5 });
    const old = await call('places.create', { name: 'Old desk', floor: 'Fifth', x: 0, y: 0 });
    await call('places.retire', { id: old.id });
    const places = await call('places.list', {});
    expect(JSON.parse(await list('--json'))).toEqual(places);
    const refusedByConsole = await importMap('Fifth', 70);
    expectRefusal(refusedByConsole, 'Fifth');

    await kill('SIGTERM');
    expect(JSON.parse(await list('--json'))).toEqual(places);
    expect(await importMap('Fifth', 70)).toEqual(refusedByConsole);
    expect(await list()).toMatch(/Lift \[2J +Sixth +1\.00 +-0\.50\n$/);
    expect(await list('--retired')).toContain('Old desk');
    expect(JSON.parse(await list('--json', '--demo'))).toEqual([]);
  },
);

describe('sim', () => {
  async function callService(url: string, service: string) {
    const socket = new WebSocket(url);
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    socket.send(JSON.stringify({ op: 'call_service', service, args: {} }));
    return JSON.parse(String((await once(socket, 'message'))[0])).values;
  }

  test('by default it is the demo lab, with a map', async () => {
    const { url, kill } = forThisTest(await startSim());
    expect(url).toMatch(/^ws:\/\/127\.0\.0\.1:\d+$/);
    expect((await callService(url, '/rosapi/topics')).topics).toContain('/map');
    expect(await callService(url, '/evolife/capabilities')).toMatchObject({ lockstep: false });
    expectRefusal(await evolife(['sim', '--port', new URL(url).port]), /in use/);
    expect(await kill('SIGINT')).toMatchObject({ code: 0, stdout: `${url}\n` });
  });

  test('--no-map and --lockstep reach the robot', async () => {
    const { url } = forThisTest(await startSim(['--no-map', '--lockstep']));
    expect((await callService(url, '/rosapi/topics')).topics).not.toContain('/map');
    expect(await callService(url, '/evolife/capabilities')).toMatchObject({ lockstep: true });
  });

  test('--cameras leaves the others out', async () => {
    const { url } = forThisTest(await startSim(['--cameras', 'Left, front']));
    const { topics } = await callService(url, '/rosapi/topics');
    expect(topics.filter((topic) => topic.endsWith('/detections')).sort()).toEqual([
      '/camera/front/detections',
      '/camera/left/detections',
    ]);
  });

  test('the start is in metres and radians, and must be clear of walls', async () => {
    const world = ['--world', roomMap(), '--seed', '3'];
    expectRefusal(await evolife(['sim', '--port', '0', ...world, '--start=-2.95,0,0']), /start/i);
    const { url } = forThisTest(await startSim([...world, '--start=-0.25,0.1,1.5']));
    const { call } = forThisTest(await startServe(['--data', scratchFolder()]));
    await call('robots.add', { name: 'Rover', url });
    const pose = await until(async () => (await call('robots.list', {}))[0]!.pose);
    const near = (value: number) => expect.closeTo(value);
    expect(pose).toEqual({ x: near(-0.25), y: near(0.1), yaw: near(1.5) });
  });
});

test(
  'the command runs from its source too, demo and page included',
  { tags: ['long'] },
  async (context) => {
    context.skip(!process.features.typescript, 'this Node cannot run TypeScript');
    const command = [
      process.execPath,
      join(import.meta.dirname, '../../src-main/hosts/cli/main.ts'),
    ];
    const args = ['--demo', '--data', scratchFolder()];
    const { origin, call } = forThisTest(await startServe(args, { command }));
    expect((await fetch(origin)).status).toBe(200);
    expect(await call('robots.list', {})).toMatchObject([{ link: 'online' }, { link: 'online' }]);
  },
);
