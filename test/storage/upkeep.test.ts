import { expect, onTestFinished, test, vi } from 'vitest';
import { Memory } from '../../src-main/memory/memory.ts';
import { Backups } from '../../src-main/storage/backups.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { Upkeep } from '../../src-main/storage/upkeep.ts';
import { scratchFolder } from '../support/files.ts';
import { eventually } from '../support/lab.ts';
import {
  directoryWith,
  fixtureDirectory,
  fixtureResults,
  openOffline,
  spoilTable,
} from './helpers.ts';
import { everythingIn, photosIn } from './rich-memory.ts';

const HOUR = 3_600_000;

/** Only the calendar moves. `after` does a round once that many hours have passed. */
function upkeepOf(directory: string) {
  const memory = new Memory(memoryFile(directory));
  const backups = new Backups(directory, () => {}, null);
  const upkeep = new Upkeep(memory, backups, () => {}, new AbortController().signal);
  onTestFinished(() => void (vi.useRealTimers(), memory.close()));
  const after = (hours: number) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * HOUR });
    return upkeep.round();
  };
  return { memory, backups, upkeep, after, kinds: () => backups.list().map(({ kind }) => kind) };
}

test('automatic backups are made when due, and only they are rotated', async () => {
  const { backups, upkeep, after, kinds } = upkeepOf(directoryWith(['Lift']));
  upkeep.save({ backupsKept: 2 });
  await backups.create('manual');
  await after(1);
  const [first] = backups.list();
  await after(23);
  expect(kinds()).toEqual(['automatic', 'manual']);
  await after(1);
  await after(24);
  expect(kinds()).toEqual(['automatic', 'automatic', 'manual']);
  expect(backups.list()).not.toContainEqual(first);

  const kept = backups.list();
  upkeep.save({ backupEveryHours: null });
  await after(100);
  expect(backups.list()).toEqual(kept);
});

test('an empty memory is not backed up', async () => {
  const { after, kinds } = upkeepOf(scratchFolder());
  await after(0);
  expect(kinds()).toEqual([]);
});

test('a damaged memory displaces no good backup, and the failure is told once', async () => {
  const directory = directoryWith(['Lift']);
  const sound = upkeepOf(directory);
  sound.upkeep.save({ backupsKept: 1 });
  await sound.after(0);
  sound.memory.close();
  const kept = sound.backups.list();
  spoilTable(memoryFile(directory), 'zones');

  const warn = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const { backups, upkeep, after } = upkeepOf(directory);
  for (const hours of [25, 0.1, 2]) await after(hours);
  expect(backups.list()).toEqual(kept);
  expect(upkeep.status().problem).toMatch(/could not be backed up: it is damaged/);
  expect(warn).toHaveBeenCalledOnce();
});

test('only a core that is asked to does any upkeep', async () => {
  const directory = directoryWith(['Lift']);
  const brief = openOffline(directory);
  await brief.call('backups.create');
  expect(await brief.call('backups.list')).toMatchObject([{ kind: 'manual' }]);
  await brief.core.close();
  const { call } = openOffline(directory, { upkeep: true });
  await eventually(async () => (await call('backups.list'))[0].kind === 'automatic');
});

test("old task pictures go; a place's, a review's and a live question's stay", async () => {
  const directory = fixtureDirectory(1);
  const { madeAt, told: before } = fixtureResults(1);
  const [{ now: inReview }] = before['review.list {}'].places;
  const { memory, upkeep, after } = upkeepOf(directory);
  vi.useFakeTimers({ toFake: ['Date'], now: madeAt });
  const [open] = memory.dialogue.unanswered();
  const all = photosIn([before, open]);
  const left = () => all.filter((hash) => memory.photos.has(hash));
  upkeep.save({ backupEveryHours: null });
  await after(89 * 24);
  expect(left()).toEqual(all);
  upkeep.save({ pictureDays: null });
  await after(48);
  expect(left()).toEqual(all);
  upkeep.save({ pictureDays: 90 });
  await after(0);

  const told = (start) => Object.entries(before).filter(([call]) => call.startsWith(start));
  const standing = before['dialogue.list {}'].filter(({ answer }) => answer?.life === 'lasting');
  const spared = photosIn([told('places.get'), inReview, open, standing.map(({ views }) => views)]);
  expect(left().sort()).toEqual(spared.sort());
  expect(memory.photos.count()).toBe(spared.length);
  expect(all.length - spared.length).toBeGreaterThan(3);
  memory.close();

  const { core } = openOffline(directory);
  const now = await everythingIn(core);
  expect(Object.keys(now)).toEqual(Object.keys(before));
  expect(photosIn([now, open]).sort()).toEqual(spared);
});
