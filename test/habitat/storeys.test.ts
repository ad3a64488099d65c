import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { scratchFolder, whenFinished } from '../support/files.ts';
import { resultsOn } from './bench.ts';
import { startBridge } from './bridge.ts';
import { HOUSE, overTheStairs } from './published.ts';
import { TWO_STOREYS, writeScene, type Box } from './scenes.ts';
import { SWITCHBACK } from './switchback.ts';

const TRIPS = {
  up: { id: `${HOUSE}-0`, thing: /bed/i },
  down: { id: `${HOUSE}-1`, thing: /sofa/i },
};

async function expectStoreysApart(house: Box[], way: keyof typeof TRIPS, context) {
  const { id, thing } = TRIPS[way];
  const [scenes, out] = [scratchFolder(), scratchFolder()];
  writeScene(scenes, HOUSE, house);
  const { url } = await startBridge(context, ['--scenes', scenes]);
  const file = overTheStairs(scratchFolder(), house);
  const { conditions } = await resultsOn(url, file, out, '--episode-ids', id, '--keep-memories');
  expect(conditions).toMatchObject({ first: { sr: 100 }, revisit: { sr: 100, nq: 0 } });
  expect(conditions.first.spl).toBeGreaterThan(40);
  expect(conditions.revisit.spl).toBeGreaterThan(70);

  const core = openCore({ dataDirectory: join(out, 'memories', id, 'revisit') });
  whenFinished(context, () => core.close());
  const floors = await core.call('floors.list', {});
  expect(floors).toHaveLength(2);
  // The bed is right over the sofa, so only its floor tells the one from the other.
  const goals = (await core.call('places.list', {})).filter(({ name }) => thing.test(name));
  expect(goals.map(({ floor }) => floor)).toEqual([floors[1].name]);
}

test('a goal upstairs is found, kept on a floor of its own, and revisited', (context) =>
  expectStoreysApart(TWO_STOREYS, 'up', context));

test.for([
  ['down', 'straight stairs', TWO_STOREYS],
  ['up', 'a switchback', SWITCHBACK],
  ['down', 'a switchback', SWITCHBACK],
] as const)('so is one %s %s', { tags: ['long'] }, ([way, , house], context) =>
  expectStoreysApart(house, way, context),
);
