import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { forThisTest } from '../hosts/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { startServe } from '../support/processes.ts';

/** Longer than Node's servers keep an idle socket by default. */
const STALL_MS = 7000;

test(
  'a Stop that is sent to a stalled console is obeyed when it wakes',
  { tags: ['long'] },
  async () => {
    const { call, child } = forThisTest(await startServe(['--data', scratchFolder()]));
    await call('robots.add', { name: 'Ada', url: 'ws://127.0.0.1:1' });
    await sleep(200);
    child.kill('SIGSTOP');
    const stop = call('robots.stop', {});
    await sleep(STALL_MS);
    child.kill('SIGCONT');
    expect(await stop).toMatchObject([{ stopped: true }]);
  },
);
