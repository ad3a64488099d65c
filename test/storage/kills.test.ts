import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { Memory } from '../../src-main/memory/memory.ts';
import { checkFile } from '../../src-main/storage/soundness.ts';
import { scratchFolder } from '../support/files.ts';

/** As one file of plain JavaScript, it starts in a fraction of the time. */
async function bundledWriter(outDir: string): Promise<string> {
  await build({
    configFile: false,
    logLevel: 'silent',
    build: {
      ssr: join(import.meta.dirname, 'writer.ts'),
      outDir,
      rolldownOptions: { output: { format: 'cjs', entryFileNames: 'writer.cjs' } },
    },
  });
  return join(outDir, 'writer.cjs');
}

async function expectNothingLost(kills: number) {
  const path = join(scratchFolder(), 'memory.sqlite');
  const writer = await bundledWriter(scratchFolder());
  const env = { NODE_PATH: join(import.meta.dirname, '../../node_modules') };
  const acknowledged: string[][] = [];

  /** Kills a writer some milliseconds after it has printed this many lines. */
  async function kill(round: number, lines: number, delay: number) {
    const child = spawn(process.execPath, ['--v8-pool-size=1', writer, path, String(round)], {
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const ended = once(child, 'close');
    let printed = '';
    const begun = new Promise<void>((resolve) =>
      child.stdout.on('data', (text) => (printed += text).split('\n').length > lines && resolve()),
    );
    await Promise.race([begun, ended]);
    await sleep(delay);
    child.kill('SIGKILL');
    expect(await ended).toEqual([null, 'SIGKILL']);
    const whole = printed.split('\n').slice(1, -1);
    acknowledged.push(...whole.map((line) => line.split(' ')));
  }

  const delays = await fc.sample(fc.noBias(fc.nat(12)), { seed: 5, numRuns: kills + 20 });
  // Ten more while the file is made, and some while it recovers from the last kill.
  for (const [round, delay] of delays.entries())
    await kill(round, round < 10 || round % 21 === 0 ? 1 : 2, delay);

  checkFile(path);
  const memory = new Memory(path);
  onTestFinished(() => memory.close());
  expect(acknowledged.length).toBeGreaterThanOrEqual(kills);
  for (const [id, name, hash] of acknowledged)
    expect(memory.places.get(id)).toMatchObject({ name, photos: [{ hash }] });

  // A write that was cut short is whole or absent.
  const places = memory.places.search('', {});
  expect(memory.photos.count()).toBe(places.length);
  const entries = memory.journal.list({ limit: 1e6 }).filter(({ author }) => author === 'Writer');
  expect(entries.map(({ summary }) => summary).sort()).toEqual(
    places.map(({ name }) => name).sort(),
  );
  for (const { id, name } of places)
    expect(memory.places.search(name, { limit: 1 })[0].id).toBe(id);
}

test('20 kills at random moments lose nothing that was acknowledged', () => expectNothingLost(20));
test('nor do 200', { tags: ['long'] }, () => expectNothingLost(200));
