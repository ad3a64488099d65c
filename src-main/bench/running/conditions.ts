import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { Dice } from '../dice.ts';
import { withChanges, type Episode, type Errand } from '../episodes/episode.ts';
import type { Condition, Settings } from '../settings.ts';
import type { Attempt } from '../trial.ts';
import { forget, type MemoryPart } from './ablation.ts';
import type { Venue } from './course.ts';
import { runErrand } from './errand.ts';

interface Terms {
  /** Whether it begins with the memory that the first visit left, and not with none. */
  remembers: boolean;
  asks: boolean;
  without?: MemoryPart;
}

const REVISIT: Terms = { remembers: true, asks: false };

const TERMS: Record<Condition, Terms> = {
  cold: { remembers: false, asks: false },
  first: { remembers: false, asks: true },
  unconfirmed: { remembers: false, asks: true },
  revisit: REVISIT,
  'revisit-no-text': { ...REVISIT, without: 'text' },
  'revisit-no-photos': { ...REVISIT, without: 'photos' },
  'revisit-no-dialogue': { ...REVISIT, without: 'dialogue' },
  'revisit-no-routes': { ...REVISIT, without: 'routes' },
  'revisit-no-map': { ...REVISIT, without: 'map' },
  changed: { remembers: true, asks: true },
  transfer: { remembers: true, asks: true },
  reset: { remembers: false, asks: true },
};

export function errandIn(condition: Condition, { errand, changed, transfer }: Episode): Errand {
  if (condition === 'changed') return changed!.errand;
  return condition === 'transfer' || condition === 'reset' ? transfer! : errand;
}

/**
 * What must be run for some conditions, in order. Those that remember need a first visit, asked for
 * or not. With one goal, `unconfirmed` is the first visit's beginning, and needs no run of its own.
 */
export function runsFor({ conditions, suite }: Settings): Condition[] {
  const needsFirst = conditions.some((it) => it === 'first' || TERMS[it].remembers);
  const others = conditions.filter(
    (it) => it !== 'first' && !(it === 'unconfirmed' && needsFirst && suite !== 'sequence'),
  );
  return needsFirst ? ['first', ...others] : others;
}

export const remembers = (condition: Condition): boolean => TERMS[condition].remembers;

export interface Job {
  settings: Settings;
  venue: Venue;
  episode: Episode;
  condition: Condition;
  /** Gets a data directory for each of the episode's conditions. */
  folder: string;
  runFolder: string;
}

/** For the job's condition and, after a first visit, for `unconfirmed` too. */
export type JobResult = Partial<Record<Condition, Attempt[]>>;

export async function runJob({
  settings,
  venue,
  episode,
  condition,
  folder,
  runFolder,
}: Job): Promise<JobResult> {
  const { asks, without } = TERMS[condition];
  const memory = join(folder, condition);
  if (remembers(condition)) await cp(join(folder, 'first'), memory, { recursive: true });
  if (without) forget(memory, without);
  const outcomes = await runErrand(errandIn(condition, episode), {
    venue:
      condition === 'changed' && 'world' in venue
        ? { world: withChanges(venue.world, episode.changed!.changes) }
        : venue,
    memory,
    settings,
    // A pair of conditions that differ only in their rules or their memory has the same luck.
    dice: new Dice(settings.seed, episode.id, 'luck'),
    questions: asks ? settings.maxQuestions : 0,
    stopsAtCheck: condition === 'unconfirmed',
    agentFiles: (goal) => ({
      scratch: folder,
      runFolder,
      log: `logs/${episode.id}-${condition}-${goal}.log`,
    }),
  });
  const isPrefix = condition === 'first' && settings.suite !== 'sequence';
  return {
    ...(isPrefix && { unconfirmed: outcomes.map(({ unconfirmed }) => unconfirmed) }),
    [condition]: outcomes.map(({ attempt }) => attempt),
  };
}
