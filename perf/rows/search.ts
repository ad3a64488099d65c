import Sqlite from 'better-sqlite3';
import { Dice } from '../../src-main/bench/dice.ts';
import { findPlaces, nearbyPlaces } from '../../src-main/harness/recall.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { memoryFile } from '../../src-main/storage/layout.ts';
import { millisecondsOf, percentile, type Figure, type Row } from '../figure.ts';
import { addPlaces, dataWith, FLOOR, seededPlaces, type Seeded } from '../places.ts';
import { queriesFor } from '../queries.ts';
import { end, serve } from '../stage.ts';

const SIZES = [
  { count: 10_000, atMost: 10 },
  { count: 100_000, atMost: 50 },
];
const ROUNDS = 15;
/** As many as the list of places shows at once. */
const PAGE = 40;

/** After a few to warm up on. */
async function p95<T>(inputs: readonly T[], work: (input: T) => unknown): Promise<number> {
  for (const input of inputs.slice(0, 10)) await work(input);
  const times: number[] = [];
  for (const input of inputs) times.push(await millisecondsOf(() => work(input)));
  return percentile(times, 95);
}

/** Plain tables in memory, asked in this process. */
function bareIndexOf(places: readonly Seeded[]) {
  const sqlite = new Sqlite(':memory:');
  sqlite.exec(`CREATE VIRTUAL TABLE words USING fts5 (name, description);
    CREATE TABLE spots (x, y); CREATE INDEX by_position ON spots (x, y)`);
  const addWords = sqlite.prepare('INSERT INTO words VALUES (?, ?)');
  const addSpot = sqlite.prepare('INSERT INTO spots VALUES (?, ?)');
  sqlite.transaction(() => {
    for (const { name, description, x, y } of places) {
      addWords.run(name, description);
      addSpot.run(x, y);
    }
  })();
  const matching = sqlite.prepare('SELECT * FROM words(?) ORDER BY rank LIMIT ?');
  const nearest = sqlite.prepare(`SELECT * FROM spots
    WHERE x BETWEEN :x - 6 AND :x + 6 AND y BETWEEN :y - 6 AND :y + 6
    ORDER BY pow(x - :x, 2) + pow(y - :y, 2) LIMIT 10`);
  return {
    search: (text: string, limit = -1) => matching.all(`"${text.replaceAll(' ', '" "')}"*`, limit),
    near: ({ x, y }: Seeded) => nearest.all({ x, y }),
  };
}

async function measureAt(data: string, places: Seeded[], atMost: number): Promise<Figure[]> {
  const queries = queriesFor(places, ROUNDS);
  const bare = bareIndexOf(places);
  const figure = (what: string, value: number, baseline: Figure['baseline']): Figure => ({
    what: `${what}, ${places.length.toLocaleString('en-GB')} places, p95`,
    ...{ value, unit: 'ms', target: { atMost }, baseline, samples: queries.length },
  });

  const { call, child } = await serve(data);
  const firstPage = await p95(queries, (text) => call('places.search', { text, limit: PAGE }));
  const replies = new Map<string, unknown>();
  const every = await p95(queries, async (text) =>
    replies.set(text, await call('places.search', { text })),
  );
  await end(child);

  const memory = new Memory(memoryFile(data));
  const floorId = memory.floors.named(FLOOR).id;
  const dice = new Dice('spots');
  const spots = queries.map(() => dice.oneOf(places)!);
  const nearby = await p95(spots, (pose) => nearbyPlaces({ memory, floorId, robot: { pose } }));
  const recall = await p95(queries, (goal) => findPlaces({ memory }, goal));
  memory.close();

  const ranked = {
    what: `a bare FTS5 query for the best ${PAGE}`,
    value: await p95(queries, (text) => bare.search(text, PAGE)),
  };
  return [
    figure('Search by the API, for every match', every, {
      what: 'only writing and parsing the same replies as JSON',
      value: await p95(queries, (text) => JSON.parse(JSON.stringify(replies.get(text)))),
    }),
    figure(`Search by the API, for the best ${PAGE}`, firstPage, ranked),
    figure("An observation's search for its goal", recall, ranked),
    figure("An observation's nearby places", nearby, {
      what: 'a bare query for the nearest 10',
      value: await p95(spots, bare.near),
    }),
  ];
}

export const measure: Row = async () => {
  const places = await seededPlaces(SIZES.at(-1)!.count);
  const data = await dataWith([]);
  const figures: Figure[] = [];
  let stored = 0;
  for (const { count, atMost } of SIZES) {
    await addPlaces(data, places.slice(stored, count));
    stored = count;
    figures.push(...(await measureAt(data, places.slice(0, count), atMost)));
  }
  return figures;
};
