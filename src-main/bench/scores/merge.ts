import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../api/errors.ts';
import type { Run } from '../trial.ts';
import { differencesBetween } from './differences.ts';

export interface Shard {
  /** What messages call it. */
  path: string;
  run: Run;
}

export interface Merged {
  run: Run;
  /** A sentence for each kind of thing that the whole run would have, and this lacks. */
  missing: string[];
}

const MAX_NAMED = 12;

function listed(names: (string | number)[]): string {
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '';
  return names.slice(0, MAX_NAMED).join(', ') + more;
}

const refuse = (message: string) => new Refusal('conflict', message);

function checkSameRun(first: Shard, other: Shard): void {
  const differing = differencesBetween(first.run, other.run).map(({ setting }) => setting);
  if (first.run.shard?.count !== other.run.shard?.count) differing.push('the number of shards');
  if (differing.length === 0 && !isDeepStrictEqual(first.run.episodeIds, other.run.episodeIds)) {
    differing.push('their episodes');
  }
  if (differing.length === 0) return;
  throw refuse(
    `${first.path} and ${other.path} are not shards of one run: they differ in ${listed(differing)}.`,
  );
}

function missingFrom({ settings, episodeIds, trials }: Run, indices: Set<number>, count: number) {
  const shards = Array.from({ length: count }, (_, i) => i + 1).filter((i) => !indices.has(i));
  const held = new Set(trials.map(({ id, condition }) => `${condition} ${id}`));
  const episodes = episodeIds.flatMap((id) => {
    const lacking = settings.conditions.filter((condition) => !held.has(`${condition} ${id}`));
    if (lacking.length === 0) return [];
    return lacking.length < settings.conditions.length ? `${id} (${lacking.join(', ')})` : id;
  });
  return [
    ...(shards.length > 0 ? [`Missing shards, of ${count}: ${listed(shards)}.`] : []),
    ...(episodes.length > 0 ? [`Missing episodes: ${listed(episodes)}.`] : []),
  ];
}

/** Joins one or more shards, given in any order, into the run that they are parts of. */
export function mergeShards(shards: Shard[]): Merged {
  const first = shards[0]!;
  const paths = new Map<number, string>();
  for (const shard of shards) {
    const { path, run } = shard;
    if (!run.shard) throw refuse(`${path} is a whole run, not a shard of one.`);
    checkSameRun(first, shard);
    const { index, count } = run.shard;
    if (index < 1 || index > count)
      throw refuse(`${path} claims to be shard ${index} of ${count}.`);
    const earlier = paths.get(index);
    if (earlier) throw refuse(`Shard ${index} of ${count} is given twice: ${earlier} and ${path}.`);
    paths.set(index, path);
  }
  const run: Run = {
    ...first.run,
    startedAt: shards.map((shard) => shard.run.startedAt).sort()[0]!,
    shard: null,
    trials: shards.flatMap((shard) => shard.run.trials),
  };
  return { run, missing: missingFrom(run, new Set(paths.keys()), first.run.shard!.count) };
}
