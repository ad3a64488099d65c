import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { evolife, LAUNCHER, start, startServe } from '../support/processes.ts';
import { expectRefusal, forThisTest } from './helpers.ts';

const LOOK_OLD = `data:text/javascript,Object.defineProperty(process.versions, 'napi', { value: '9' })`;

/** Installs this very Node at `path` under $FOLDER, where conda or npm would put theirs. */
const installer = (path: string) =>
  `/bin/mkdir -p "$FOLDER/${path}" && /bin/ln -s "${process.execPath}" "$FOLDER/${path}/node"`;
const CONDA = `FOLDER=$4; ${installer('bin')}`;
const NPM = `FOLDER=$3; for NAME; do :; done; ${installer('node_modules/${NAME%@24}/bin')}`;

/** A machine whose Node is too old, with only these programs on PATH. They log their runs. */
function oldMachine(programs: Record<string, string>) {
  const home = scratchFolder();
  const log = join(home, 'log');
  for (const [name, script] of Object.entries(programs)) {
    const logged = `#!/bin/sh\necho chatter; echo ${name} >> "${log}"\n${script}`;
    writeFileSync(join(home, name), logged, { mode: 0o755 });
  }
  return {
    command: [process.execPath, '--import', LOOK_OLD, LAUNCHER],
    env: { PATH: home, XDG_CACHE_HOME: home, EVOLIFE_DATA: home },
    runs: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []),
  };
}

test('Node is fetched once, from conda-forge if possible, and stdout stays clean', async () => {
  const machine = oldMachine({ mamba: CONDA, npm: NPM });
  const list = () => evolife(['places', 'list', '--json'], machine);
  const fetching = expect.stringMatching(/Fetching Node 24/);
  expect(await list()).toMatchObject({ code: 0, stdout: '[]\n', stderr: fetching });
  expect(await list()).toMatchObject({ code: 0, stdout: '[]\n', stderr: '' });
  expect(machine.runs()).toEqual(['mamba']);
  expectRefusal(await evolife(['srve'], machine), 'srve');
});

test('npm is tried when conda fails', async () => {
  const machine = oldMachine({ micromamba: 'exit 1', npm: NPM });
  expect(await evolife(['--version'], machine)).toMatchObject({ code: 0 });
  expect(machine.runs()).toEqual(['micromamba', 'npm']);
});

test('when no Node can be had, the message says which to install', async () => {
  const { code, stderr } = await evolife(['--version'], oldMachine({ npm: 'exit 0' }));
  expect(stderr).toMatch(/Install Node 22\.14 or newer\.\n$/);
  expect(code).toBe(1);
});

test.for(['SIGINT', 'SIGTERM'] as const)('%s reaches the console, which closes', async (signal) => {
  const machine = oldMachine({ npm: NPM });
  const { kill } = forThisTest(await startServe([], machine));
  expect(await kill(signal)).toMatchObject({ code: 0 });
  expect(existsSync(join(machine.env.EVOLIFE_DATA, 'console.json'))).toBe(false);
});

test('killing the launcher closes the console in good order', async () => {
  const machine = oldMachine({ npm: NPM });
  const { call, kill } = forThisTest(await startServe([], machine));
  await kill();
  expect(existsSync(join(machine.env.EVOLIFE_DATA, 'console.json'))).toBe(false);
  await expect(call('console.info', {})).rejects.toMatchObject({ code: 'unavailable' });
});

test('the command runs in the process that was started, with a small young heap', async () => {
  const report = `data:text/javascript,import v8 from 'node:v8'; process.on('exit', () =>
    console.error(process.pid, v8.getHeapStatistics().heap_size_limit / 2 ** 20))`;
  const command = [process.execPath, '--max-old-space-size=200', '--import', report, LAUNCHER];
  const { child, ended } = start(['--version'], { command });
  expect(await ended).toMatchObject({ code: 0, stderr: `${child.pid} 248\n` });
});
