import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { evolife, start, startServe, until, type Options } from '../support/processes.ts';
import { expectRefusal, forThisTest, roomMap } from './helpers.ts';

const serve = async (args: string[], options?: Options) =>
  forThisTest(await startServe(args, options));

test('stdout is the address alone, and secrets are for the user alone', async () => {
  const data = join(scratchFolder(), 'new folder');
  const { url, origin, token, kill } = await serve(['--data', data]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  const published = JSON.parse(readFileSync(join(data, 'console.json'), 'utf8'));
  expect(published).toEqual({ port: Number(new URL(origin).port), token });
  for (const file of ['console.json', 'token']) {
    expect(statSync(join(data, file)).mode & 0o777).toBe(0o600);
  }
  expect(await kill('SIGTERM')).toEqual({ code: 0, signal: null, stdout: `${url}\n`, stderr: '' });
  expect(existsSync(join(data, 'console.json'))).toBe(false);
});

test('EVOLIFE_TOKEN and EVOLIFE_DATA are used', async () => {
  const env = { EVOLIFE_DATA: scratchFolder(), EVOLIFE_TOKEN: 'a+b/c&d=#' };
  const { token, call } = await serve([], { env });
  expect(token).toBe(env.EVOLIFE_TOKEN);
  expect(await call('console.info', {})).toMatchObject({ demo: false });
  expect(existsSync(join(env.EVOLIFE_DATA, 'console.json'))).toBe(true);
});

test('a token that no header could carry is refused', async () => {
  const env = { EVOLIFE_DATA: scratchFolder(), EVOLIFE_TOKEN: 'two words' };
  expectRefusal(await evolife(['serve', '--port', '0'], { env }), 'EVOLIFE_TOKEN');
});

test('a taken port is refused if it was asked for, and otherwise avoided', async () => {
  const listen = async () => {
    const running = forThisTest(start(['serve', '--data', scratchFolder()]));
    return new URL(await running.printed('stdout', /^.*\n/)).port;
  };
  const port = await listen();
  expect(await listen()).not.toBe(port);
  const third = await evolife(['serve', '--port', port, '--data', scratchFolder()]);
  expectRefusal(third, `port ${port}: it is in use`);
});

describe('one owner', () => {
  test('a second console is refused, and told where the first is', async () => {
    const data = ['--data', scratchFolder()];
    const { origin, call } = await serve(data);
    expectRefusal(await evolife(['serve', '--port', '0', ...data]), origin);
    expect(await call('robots.list', {})).toEqual([]);
  });

  test('of consoles that start together, exactly one runs', async () => {
    const data = ['--data', scratchFolder()];
    const starts = await Promise.allSettled([serve(data), serve(data), serve(data)]);
    const outcomes = starts.map(({ status }) => status).sort();
    expect(outcomes).toEqual(['fulfilled', 'rejected', 'rejected']);
  });

  test('a killed console leaves its memory and token, and no lock', async () => {
    const data = ['--data', scratchFolder()];
    const first = await serve(data);
    await evolife(['map', 'import', roomMap(), '--floor', 'Sixth', ...data]);
    await first.kill();
    expect(await evolife(['places', 'list', ...data])).toMatchObject({ code: 0 });
    const second = await serve(data);
    expect(second.token).toBe(first.token);
    expect(await second.call('floors.list', {})).toMatchObject([{ name: 'Sixth' }]);
  });

  test('commands that start together take turns', { tags: ['long'] }, async () => {
    const data = ['--data', scratchFolder()];
    const floors = ['A', 'B', 'C'];
    await Promise.all(
      floors.map((floor, index) =>
        evolife(['map', 'import', roomMap(60 + index), '--floor', floor, ...data]),
      ),
    );
    const stored = await (await serve(data)).call('floors.list', {});
    expect(stored.map(({ name }) => name).sort()).toEqual(floors);
  });
});

describe('the demo', () => {
  const simulatorOf = (parent: number | undefined) =>
    Number(execFileSync('ps', ['-o', 'pid=', '--ppid', String(parent)], { encoding: 'utf8' }));

  test('its robots are online at once, and its memory is apart from the real one', async () => {
    const data = ['--data', scratchFolder()];
    const demo = await serve(['--demo', ...data]);
    expect(await demo.call('robots.list', {})).toMatchObject([
      { name: 'Scout', link: 'online' },
      { name: 'Courier', link: 'online' },
    ]);
    const real = await serve(data);
    expect(await real.call('robots.list', {})).toEqual([]);
    expect(await real.call('floors.list', {})).toEqual([]);
    expect(await demo.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  });

  test(
    'its simulator comes back after a crash, and dies with a killed console',
    { tags: ['long'] },
    async () => {
      const data = ['--demo', '--data', scratchFolder()];
      const { child, call, kill } = await serve(data);
      const [before] = await call('robots.list', {});
      process.kill(simulatorOf(child.pid), 'SIGKILL');
      await until(async () => {
        const [robot] = await call('robots.list', {});
        return robot!.url !== before!.url && robot!.link === 'online';
      });
      // The simulator shares the console's stderr, so this resolves only once both have gone.
      expect((await kill()).stderr).toMatch('Starting it again');
      const again = await (await serve(data)).call('robots.list', {});
      expect(again).toMatchObject([
        { id: before!.id, link: 'online', floor: before!.floor },
        { name: 'Courier' },
      ]);
    },
  );
});

test('with no display, the desktop command says so and serves a browser', async () => {
  const args = ['--port', '0', '--data', scratchFolder()];
  const desktop = forThisTest(start(args));
  const url = await desktop.printed('stdout', /^.*\n/);
  await desktop.printed('stderr', /no display/);
  expect((await fetch(url)).status).toBe(200);
  // A second one finds the first, and leaves it running.
  expect(await evolife(args)).toMatchObject({ code: 0, stdout: url });
  expect((await fetch(url)).status).toBe(200);
  expect(await desktop.kill('SIGINT')).toMatchObject({ code: 0 });
});
