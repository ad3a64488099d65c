import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, type TestContext } from 'vitest';
import { whenFinished } from '../support/files.ts';
import { HAS_NO_PYTHON, listeningBridge } from './launch.ts';
import { FLAT, TWO_STOREYS, writeScene } from './scenes.ts';

export const skipWithoutPython = (context: TestContext): void => context.skip(...HAS_NO_PYTHON);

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
