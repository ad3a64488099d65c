import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { hasEnded } from '../../../src-main/api/records.ts';
import { scratchFolder } from '../../support/files.ts';
import { startServe, until } from '../../support/processes.ts';

const CHECKOUT = join(import.meta.dirname, '../../..');

/** A user's shell: the machine's own Node, and nothing that `npm run` has added. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).map(([name, value]) => [
      name,
      name.startsWith('npm_') ? undefined : value,
    ]),
  ),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};

const npm = (cwd: string, ...args: string[]) => promisify(execFile)('npm', args, { cwd, env });

async function installAndDoFirstTask(...installArguments: string[]) {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{}');
  await npm(project, 'install', ...installArguments);
  const { origin, call, kill } = await startServe(['--demo', '--speed', '20', '--data', 'data'], {
    command: [join(project, 'node_modules/.bin/evolife')],
    cwd: project,
    env,
  });
  onTestFinished(async () => void (await kill()));

  const page = await (await fetch(origin)).text();
  const script = /<script[^>]* src="([^"]+)"/.exec(page)![1]!;
  expect((await fetch(new URL(script, origin))).status).toBe(200);

  const { goal, hint } = (await call('console.info', {})).suggestions[0]!;
  const [robot] = await call('robots.list', {});
  const { id } = await call('tasks.create', { robotId: robot!.id, goal });
  const task = await until(async () => {
    for (const request of await call('help.list', {})) {
      const answer = request.kind === 'door' ? { opened: true } : { point: hint };
      await call('help.answer', { id: request.id, ...answer });
    }
    const task = await call('tasks.get', { id });
    return hasEnded(task.status) && task;
  });
  expect(task).toMatchObject({ status: 'succeeded' });
  expect(task.questions).toBeGreaterThan(0);
  expect(await call('places.search', { text: goal })).not.toEqual([]);
  expect(await kill('SIGTERM')).toMatchObject({ code: 0 });
}

test('installed from npm pack, with no install scripts, the demo does its first task', async () => {
  const folder = scratchFolder();
  await npm(CHECKOUT, 'pack', '--pack-destination', folder);
  await installAndDoFirstTask('--ignore-scripts', join(folder, readdirSync(folder)[0]!));
});

test(
  'installed from the last commit by a git URL, the demo does its first task',
  { tags: ['long'] },
  async () => {
    await installAndDoFirstTask(`git+${pathToFileURL(CHECKOUT)}`);
  },
);
