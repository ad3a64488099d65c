import { Refusal } from '../../api/errors.ts';
import { LONGEST_GOAL } from '../../api/inputs.ts';
import { Dice } from '../dice.ts';
import type { Benchmark } from '../settings.ts';
import { BENCHMARKS, usualSampleOf } from './benchmarks.ts';
import { sceneNameOf } from './fields.ts';
import { episodeFilesOf } from './files.ts';
import { membersOf } from './json-stream.ts';
import { goat } from './layouts/goat.ts';
import { languageOf, r2r, rxr } from './layouts/instructions.ts';
import type { Entry, Layout } from './layouts/layout.ts';
import { lhpr } from './layouts/lhpr.ts';
import { coin, hm3d, ovon, vlln } from './layouts/objects.ts';
import type { Mission } from './mission.ts';

/** Each comes before those whose fields it also has. */
const LAYOUTS: Record<Benchmark, Layout> = { lhpr, goat, coin, vlln, rxr, r2r, ovon, hm3d };

export interface Wish {
  paths: readonly string[];
  seed: number;
  /** Without it, the files' fields decide. */
  benchmark?: Benchmark;
  episodes?: number;
  episodeIds?: readonly string[];
  /** RxR's, such as `en` or `hi-IN`. */
  language?: string;
}

export interface Sample {
  benchmark: Benchmark;
  /** By scene, so that each is loaded as seldom as can be. */
  missions: Mission[];
  /** How many episodes they were drawn from. */
  drawnFrom: number;
}

interface Drawn extends Entry {
  id: string;
  lot: number;
}

const refusal = (message: string) => new Refusal('invalid_file', message);

/** Holds no more of a data set than twice the sample, and the goals of one file's sampled scenes. */
export async function sampleOf(wish: Wish, signal: AbortSignal): Promise<Sample> {
  const { benchmark, drawn, drawnFrom } = await draw(wish, signal);
  checkIds(drawn, wish);
  const missions: Mission[] = [];
  for (const entries of Map.groupBy(drawn, ({ file }) => file).values()) {
    const read = await LAYOUTS[benchmark].open(entries, signal);
    missions.push(...entries.map((entry) => missionOf(entry, read)));
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  missions.sort(
    (a, b) => compare(sceneNameOf(a.scene), sceneNameOf(b.scene)) || compare(a.id, b.id),
  );
  return { benchmark, missions, drawnFrom };
}

/** An episode's lot depends on the seed and its id alone, so a larger sample holds a smaller one. */
async function draw(wish: Wish, signal: AbortSignal) {
  const wantedIds = wish.episodeIds && new Set(wish.episodeIds);
  let benchmark = wish.benchmark;
  let drawn: Drawn[] = [];
  let drawnFrom = 0;
  const size = () => (wantedIds ? Infinity : (wish.episodes ?? usualSampleOf(benchmark!)));
  const luckiest = () => drawn.sort((a, b) => a.lot - b.lot).slice(0, size());

  for await (const entry of entriesOf(await episodeFilesOf(wish.paths), signal)) {
    const found = benchmarkOf(entry, wish.benchmark);
    if (found !== (benchmark ??= found)) {
      throw refusal(
        `${entry.file} has episodes of ${BENCHMARKS[found].title}, after others of ${BENCHMARKS[benchmark].title}. Run one benchmark at a time.`,
      );
    }
    if (wish.language !== undefined && !isIn(wish.language, entry)) continue;
    drawnFrom++;
    // An id becomes part of files' names.
    const id = LAYOUTS[found].idOf(entry).replace(/[^\p{L}\p{N}_-]+/gu, '_');
    if (wantedIds?.has(id) ?? true)
      drawn.push({ ...entry, id, lot: new Dice(wish.seed, id).share() });
    if (drawn.length >= 2 * size()) drawn = luckiest();
  }
  if (!benchmark || drawnFrom === 0) {
    const which = wish.language === undefined ? '' : ` in the language "${wish.language}"`;
    throw refusal(
      `${wish.paths.join(', ')} has no episodes${which}. ${which ? 'Only RxR-CE names languages, such as en or hi-IN.' : 'An object-goal set keeps them in a content folder beside its file.'}`,
    );
  }
  return { benchmark, drawn: luckiest(), drawnFrom };
}

async function* entriesOf(files: string[], signal: AbortSignal): AsyncGenerator<Entry> {
  for (const file of files) {
    for await (const { path, value } of membersOf(file, ['$.episodes.*', '$.*.lh_task'], signal)) {
      const key = path[path[1] === 'lh_task' ? 0 : 1]!;
      yield { file, key, fields: Object(value) as Entry['fields'] };
    }
  }
}

function benchmarkOf(entry: Entry, named: Benchmark | undefined): Benchmark {
  if (named) return named;
  const found = (Object.keys(LAYOUTS) as Benchmark[]).find((it) => LAYOUTS[it].recognises(entry));
  if (found) return found;
  const titles = Object.values(BENCHMARKS).map(({ title }) => title);
  throw refusal(
    `Episode ${entry.key} of ${entry.file} is in none of these layouts: ${titles.join(', ')}.`,
  );
}

const isIn = (language: string, entry: Entry): boolean =>
  `${languageOf(entry)}-`.toLowerCase().startsWith(`${language.toLowerCase()}-`);

function checkIds(drawn: Drawn[], { episodeIds = [] }: Wish): void {
  const byId = Map.groupBy(drawn, ({ id }) => id);
  for (const [id, [one, other]] of byId) {
    if (!other) continue;
    throw refusal(
      one!.file === other.file
        ? `${other.file} has two episodes with the id "${id}".`
        : `${one!.file} and ${other.file} both have an episode "${id}". Give one of them.`,
    );
  }
  const absent = episodeIds.find((id) => !byId.has(id));
  if (absent === undefined) return;
  throw new Refusal(
    'invalid_input',
    `There is no episode "${absent}". Ids are R2R's and RxR's own, or else like TEEsavR23oF-12 or batch_1-3.`,
  );
}

function missionOf(entry: Drawn, read: Awaited<ReturnType<Layout['open']>>): Mission {
  try {
    const mission = { id: entry.id, ...read(entry) };
    if (mission.aims.length === 0) throw refusal('it has no goal');
    if (mission.aims.some(({ words }) => !words.trim() || words.length > LONGEST_GOAL))
      throw refusal(`a goal's words must have from 1 to ${LONGEST_GOAL} characters`);
    return mission;
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    throw refusal(`Episode ${entry.id} of ${entry.file} cannot be used: ${cause.message}.`);
  }
}
