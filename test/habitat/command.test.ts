import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { skipWithoutPython, startBridge } from './bridge.ts';
import { runBridge } from './launch.ts';
import { clientOf, near } from './client.ts';
import { FLAT, writeScene } from './scenes.ts';

beforeEach(skipWithoutPython);

async function expectRefusal(args: string[], code: number, reason: RegExp) {
  const ending = await runBridge(['--port', '0', '--gpu', '-1', ...args]).ended;
  expect(ending).toMatchObject({ code, stdout: '', stderr: expect.stringMatching(reason) });
  expect(ending.stderr).not.toContain('Traceback');
}

test.for([
  [[], 2, /give --scene for the console, or --scenes/],
  [['--scene', 'a', '--benchmark', 'chess'], 2, /--benchmark: invalid choice/],
  [['--scene', 'a', '--start', '1,2'], 2, /--start: it takes four numbers/],
  [['--scene', 'a', '--start', '1,2,0,nan'], 2, /--start: it takes four numbers/],
  [['--scene', 'a', '--seed', '-1'], 2, /--seed: it takes a whole number/],
  [['--scene', 'a', '--speed', '0'], 2, /--speed is above 0/],
  [['--scene', 'a', '--port', '70000'], 2, /--port from 0 to 65535/],
  [['--scene', 'castle.glb'], 1, /There is no scene castle.glb/],
  [['--scenes', 'nowhere'], 1, /There is no folder nowhere/],
] as [string[], number, RegExp][])('refuses %j', ([args, code, reason]) =>
  expectRefusal(args, code, reason),
);

test('names a file that is no scene, or has no floor', async () => {
  const folder = scratchFolder();
  const broken = join(folder, 'broken.glb');
  writeFileSync(broken, 'Not a scene.');
  await expectRefusal(['--scene', broken], 1, /Habitat cannot load .*broken.glb/);
  const walls = FLAT.filter(({ category }) => category === 'wall');
  const file = writeScene(folder, 'walls', walls);
  await expectRefusal(['--scene', file], 1, /walls.basis.glb has no floor/);
});

test('serves one file as its options say, keeps its port, and ends quietly on Ctrl-C', async (context) => {
  const scene = ['--scene', writeScene(scratchFolder(), 'flat', FLAT)];
  const options = ['--benchmark', 'rxr', '--profile', 'paper', '--lockstep', '--start=6,3,0,-1'];
  const { url, kill } = await startBridge(context, [...scene, ...options]);
  const robot = await clientOf(url);
  expect(await robot.ask('/evolife/capabilities')).toMatchObject({
    lockstep: true,
    height: 0.88,
    stride: { degrees: 15 },
  });
  expect(await robot.pose()).toMatchObject({
    x: near(6, 0.001),
    y: near(3, 0.001),
    yaw: near(-1, 1e-9),
  });
  expect(await robot.ask('/evolife/scenes')).toMatch(/started without --scenes/);

  await expectRefusal([...scene, '--port', new URL(url).port], 1, /Cannot listen on port/);
  const ending = await kill('SIGINT');
  expect(ending).toMatchObject({ code: 0, stdout: `${url}\n` });
  expect(ending.stderr).not.toContain('Traceback');
});
