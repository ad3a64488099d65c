import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { start } from '../support/processes.ts';

const ROOT = join(import.meta.dirname, '../..');
export const PYTHON = process.env.HABITAT_PYTHON ?? join(ROOT, '.venv/bin/python');

export const HAS_NO_PYTHON = [
  !existsSync(PYTHON),
  `there is no ${PYTHON}: \`npm run test:python\` makes .venv`,
] as const;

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
export async function listeningBridge(args: string[]) {
  const running = runBridge(['--port', '0', '--gpu', '-1', ...args]);
  const url = await running.printed('stdout', /ws:\S+(?=\n)/);
  const simulator = await running.printed('stderr', /(?<=^Simulator: )\S+(?=\n)/m);
  return { ...running, url, isReal: simulator !== 'stand-in' };
}
