import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, type TestContext } from 'vitest';
import { whenFinished } from '../support/files.ts';
import { start } from '../support/processes.ts';
import { FLAT, TWO_STOREYS, writeScene } from './scenes.ts';

const ROOT = join(import.meta.dirname, '../..');
export const PYTHON = process.env.HABITAT_PYTHON ?? join(ROOT, '.venv/bin/python');

export function skipWithoutPython(context: TestContext): void {
  context.skip(!existsSync(PYTHON), `there is no ${PYTHON}: \`npm run test:python\` makes .venv`);
}

/** Starts this checkout's `evolife-habitat ARGS`, on Habitat-Sim or else on the stand-in. */
export function runBridge(args: string[]) {
  const paths = [join(ROOT, 'native-bridge/habitat'), process.env.PYTHONPATH];
  return start(args, {
    command: [PYTHON, join(import.meta.dirname, 'stand-in/launch.py')],
    // The arrays are small, and idle threads would spin.
    env: { PYTHONPATH: paths.filter(Boolean).join(delimiter), OPENBLAS_NUM_THREADS: '1' },
  });
}

/** A bridge on a free port, which the caller must kill. */
async function listeningBridge(args: string[]) {
  const running = runBridge(['--port', '0', '--gpu', '-1', ...args]);
  const url = await running.printed('stdout', /ws:\S+(?=\n)/);
  const simulator = await running.printed('stderr', /(?<=^Simulator: )\S+(?=\n)/m);
  return { ...running, url, isReal: simulator !== 'stand-in' };
}

/** A bridge that lasts as long as the running test, which is skipped if there is no Python. */
export async function startBridge(context: TestContext, args: string[]) {
  skipWithoutPython(context);
  const starting = listeningBridge(args);
  whenFinished(context, () => starting.then(({ kill }) => kill(), String));
  return starting;
}

/** `flat`, `house`, and `bare`, which is the flat with no ceiling and no labels. */
function writeUsualScenes(folder: string): void {
  writeScene(folder, 'flat', FLAT);
  writeScene(folder, 'house', TWO_STOREYS);
  const roofless = FLAT.filter(({ category }) => category !== 'ceiling');
  writeScene(folder, 'bare', roofless, { labelled: false });
}

/** One bridge for the tests of a file, started by the first to ask for it. */
export function sharedBridge(writeScenes: (folder: string) => unknown = writeUsualScenes) {
  let folder: string;
  let starting: ReturnType<typeof listeningBridge> | undefined;
  afterAll(async () => {
    await starting?.then(({ kill }) => kill(), String);
    if (folder) rmSync(folder, { recursive: true, force: true });
  });

  return async (context: TestContext) => {
    skipWithoutPython(context);
    if (!starting) {
      folder = mkdtempSync(join(tmpdir(), 'evolife-'));
      writeScenes(folder);
      starting = listeningBridge(['--scenes', folder]);
    }
    return { ...(await starting), folder };
  };
}
