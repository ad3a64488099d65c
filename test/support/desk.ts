import { onTestFinished } from 'vitest';
import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { openCore } from '../../src-main/core/core.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { scratchFolder } from './files.ts';
import { worldOf } from './lab.ts';

export const mapOf = async (plan, context?) => packGrid(publishedMap(await worldOf(plan, context)));

/** A real core with a real memory file, and no robot. */
export function openDesk() {
  const dataDirectory = scratchFolder();
  let core = openCore({ dataDirectory });
  onTestFinished(() => core.close());
  return {
    call: (method, input = {}) => core.call(method, input),
    async restart() {
      await core.close();
      core = openCore({ dataDirectory });
    },
  };
}
