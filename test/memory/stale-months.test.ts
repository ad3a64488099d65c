import { expect, test } from 'vitest';
import { DEMO_WORLD, loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { sample } from '../support/files.ts';
import { liveMonths } from '../support/months.ts';

// MONTHS_SEED=N makes this the measurement that docs/review.md reports.
const SEED = Number(process.env.MONTHS_SEED ?? 0);
const SIZE = SEED ? { months: 2, most: 15 } : { months: 1, most: 6 };
const WORLDS = SEED
  ? { frame: [1, 3, 5, 'lab', 7, 9], visit: ['lab', 0, 4, 6, 8, 2] }
  : { frame: ['lab'], visit: [0] };

test.for(['frame', 'visit'])(
  'stale places are flagged and good ones are not, when a miss lasts a %s',
  { tags: ['long'], timeout: SEED ? 3_600_000 : 240_000 },
  async (misses, context) => {
    const scores = [];
    for (const [i, name] of WORLDS[misses].entries()) {
      const file = name === 'lab' ? DEMO_WORLD : sample(context, `houses/house_${name}.json`);
      const robot = { cameras: ['front'], publishMap: i % 2 === 0 };
      const setting = { ...SIZE, ...robot, seed: 100 * SEED + i, misses, context };
      scores.push(await liveMonths((await loadWorld(file)).world, setting));
      if (SEED) console.log(misses, name, JSON.stringify(scores.at(-1)));
    }
    const sum = (key) => scores.reduce((total, score) => total + score[key], 0);
    const errors = scores.flatMap(({ errors }) => errors).join('\n');
    expect(sum('staleFlagged') / sum('stale'), errors).toBeGreaterThanOrEqual(0.9);
    expect(sum('goodFlagged') / sum('good'), errors).toBeLessThanOrEqual(0.05);
  },
);
