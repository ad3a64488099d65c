import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { crc32, deflateSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { millimetresOf } from '../../src-main/robot/rosbridge/messages/depth.ts';
import { expectRefusal } from '../hosts/helpers.ts';
import { saveMap } from '../maps/images.ts';
import { scratchFolder } from '../support/files.ts';
import { mockBridge, soundBut } from '../support/mock-bridge.ts';
import { startModelServer } from '../support/model-server.ts';
import { evolife, startServe, until } from '../support/processes.ts';

// The figures are those of docs/limits.md. A process that passes its heap dies, and fails its test.

const CAPPED = { env: { NODE_OPTIONS: '--max-old-space-size=256' } };
const LONG = { tags: ['long'] };
const MB = 2 ** 20;

function png(width: number, height: number, data: Buffer): Buffer {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (name, ...parts) => {
    const named = Buffer.concat([Buffer.from(name), ...parts]);
    return [word(named.length - 4), named, word(crc32(named))];
  };
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...chunk('IHDR', word(width), word(height), Buffer.from([16, 0, 0, 0, 0])),
    ...chunk('IDAT', data),
    ...chunk('IEND'),
  ]);
}

const zeros = (megabytes: number) => deflateSync(Buffer.alloc(megabytes * MB), { level: 1 });
const levels = (line) =>
  Array.from({ length: 30 }, (_, i) => `l${i + 1}: &l${i + 1} ${line(`*l${i}`)}`).join('\n');

describe('a file', () => {
  test.for([
    ['aliases of aliases', `l0: &l0 [x]\n${levels((it) => `[${it}, ${it}, ${it}]`)}`, /alias/],
    [
      'merges of merges',
      `l0: &l0 {a: 1}\n${levels((it) => `{<<: [${it}, ${it}, ${it}]}`)}`,
      /alias/,
    ],
    ['100,000 aliases', `a: &a 1\nb: [${'*a,'.repeat(100_000)}]`, /1000 aliases/],
    ['brackets that comments seem to close', `a: ${'[ #]\n '.repeat(300_000)}`, /nests/],
    ['lists nested with no brackets', '- '.repeat(1_000_000), /nests/],
    ['a million values', `a: [${'0,'.repeat(1_000_000)}]`, /values/],
  ])('of YAML with %s is refused', async ([, text, cause]) => {
    const file = join(scratchFolder(), 'map.yaml');
    writeFileSync(file, `${text}\n`);
    expectRefusal(await evolife(['map', 'info', file], CAPPED), cause);
  });

  test('whose header claims a vast picture is refused', async () => {
    const file = saveMap(png(60_000, 60_000, zeros(1)));
    expectRefusal(await evolife(['map', 'info', file], CAPPED), /60000 × 60000/);
  });

  test('of episodes that unpacks to gigabytes is refused', LONG, async () => {
    const file = join(scratchFolder(), 'val.json.gz');
    const filling = gzipSync('0,'.repeat(8 * MB));
    writeFileSync(
      file,
      Buffer.concat([gzipSync('{"episodes":[{"a":['), ...Array(200).fill(filling)]),
    );
    const flags = ['--bridge', 'ws://127.0.0.1:1', '--dataset', file, '--out', scratchFolder()];
    expectRefusal(await evolife(['bench', ...flags], CAPPED), /one of its items/);
  });
});

test('a small depth image that unpacks to a large one is refused', () => {
  const data = Buffer.concat([Buffer.alloc(12), png(2, 2, zeros(8))]);
  expect(() => millimetresOf({ format: '16UC1; compressedDepth', data })).toThrow(
    'not 2 × 2 pixels',
  );
});

describe('a console', () => {
  let served;
  beforeAll(async () => {
    const data = mkdtempSync(join(tmpdir(), 'evolife-'));
    served = await startServe(['--data', data], CAPPED);
    return () => served.kill().then(() => rmSync(data, { recursive: true }));
  });

  /** A call whose body is left open. */
  function begin(method: string) {
    const headers = { Authorization: `Bearer ${served.token}` };
    const sent = request(`${served.origin}/api/${method}`, {
      method: 'POST',
      headers,
      agent: false,
    });
    const reply = once(sent, 'response').then(
      ([response]) => json(response),
      () => null,
    );
    return { sent: sent.on('error', () => {}), reply };
  }

  const keys = Array.from({ length: 200 }, (_, i) => `"k${i}":1`);
  const places = (text) => JSON.stringify({ text, floor: 'Lab' });
  const origin = { x: 0, y: 0, yaw: 0 };
  const floor = (side) =>
    JSON.stringify({
      name: 'Lab',
      map: {
        width: side,
        height: side,
        resolution: 1,
        origin,
        cells: zeros(300).toString('base64'),
      },
    });

  test.for([
    ['deep JSON', 'floors.import', () => '['.repeat(30 * MB), /nests more than 32/],
    ['ten million objects', 'floors.import', () => `[${'{},'.repeat(10 * MB)}{}]`, /500000 values/],
    ['a map that unpacks to more than it says', 'floors.import', () => floor(10), /10 × 10/],
    [
      'a vast photo',
      'tasks.create',
      () =>
        JSON.stringify({
          robotId: 'R1',
          goal: 'it',
          photo: png(60_000, 60_000, zeros(1)).toString('base64'),
        }),
      /120 megapixels/,
    ],
    [
      'places with 15 million values',
      'places.import',
      () => places(`{"places":[${'0,'.repeat(15e6)}0]}`),
      /million cells/,
    ],
    [
      'places that are all gaps',
      'places.import',
      () => places(`[{${keys}}${',{}'.repeat(199_000)}]`),
      /million cells/,
    ],
  ])('refuses %s', async ([, method, body, cause]) => {
    const { sent, reply } = begin(method);
    sent.end(body());
    expect((await reply).error.message).toMatch(cause);
  });

  test.for([
    ['calls', 300, 'places.list', ' '],
    ['uploads', 20, 'floors.import', Buffer.alloc(30 * MB)],
  ])('turns away a flood of %s, but never Stop', async ([, count, method, part]) => {
    const flood = Array.from({ length: count }, () => begin(method));
    for (const { sent } of flood) sent.write(part);
    const refusals = flood.map(({ reply }) => reply.then((it) => it ?? Promise.reject()));
    expect((await Promise.any(refusals)).error.code).toBe('too_many');
    await Promise.all(Array.from({ length: 300 }, () => served.call('robots.stop', {})));
    for (const { sent } of flood) sent.destroy();
    await until(() => served.call('places.list', {}).catch(() => null));
  });

  test("cuts off a model's overlong reply", async (context) => {
    const model = await startModelServer([], { otherwise: () => 'a'.repeat(17 * MB) });
    context.onTestFinished(model.close);
    const checks = await served.call('model.test', { model: model.model() });
    expect(JSON.stringify(checks)).toContain('over 16 MB');
  });

  test(
    'stops a robot that floods it with frames, and fragments that never end',
    LONG,
    async (context) => {
      const bridge = await mockBridge({ topics: soundBut({}) }, context);
      await served.call('robots.add', { name: 'Ada', url: bridge.url });
      await until(async () => (await served.call('robots.list', {}))[0].link === 'online');
      const transform = { translation: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
      const header = { stamp: { sec: 1, nanosec: 0 }, frame_id: 'map' };
      const data = 'a'.repeat(40_000);
      const before = bridge.received.length;
      for (let n = 0; n < 8000; n++) {
        const transforms = [{ header, child_frame_id: `frame_${n}`, transform }];
        void bridge.send('/tf', { op: 'publish', topic: '/tf', msg: { transforms } });
        await bridge.send('/tf', { op: 'fragment', id: n, num: 0, total: 2, data });
        if (n === 4000) await served.call('robots.stop', {});
      }
      expect(bridge.received.slice(before)).toContainEqual(
        expect.objectContaining({ op: 'publish', topic: '/cmd_vel' }),
      );
      expect(await served.call('robots.list', {})).toMatchObject([{ stopped: true }]);
    },
  );
});
