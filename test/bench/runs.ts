import type { Usage } from '../../src-main/api/records.ts';
import type { Condition, Settings } from '../../src-main/bench/settings.ts';
import type { Attempt, Run, Trial } from '../../src-main/bench/trial.ts';
import { filledGrid, FREE } from '../../src-main/geometry/grid.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { ORIGIN } from '../../src-main/geometry/pose.ts';

// Recorded runs, written out so that their scores can be worked out by hand.

export const NO_USAGE: Usage = {
  calls: 0,
  inputTokens: 0,
  cachedTokens: 0,
  outputTokens: 0,
  cost: null,
  seconds: 0,
};

/** Unless changed: 10 m straight along x, and a stop at the goal. */
export const attempt = (changes: Partial<Attempt> = {}): Attempt => ({
  goal: {
    kind: 'category',
    words: 'Find a sofa',
    targets: [{ x: 11, y: 0, yaw: 0, label: 'sofa', depth: 1, width: 2 }],
    successDistance: 0.25,
  },
  start: ORIGIN,
  shortest: 10,
  reference: [
    [0, 0],
    [10, 0],
  ],
  trajectory: [
    [0, 0],
    [10, 0],
  ],
  turned: 0,
  collisions: 0,
  stopped: true,
  finalDistance: 0,
  leastDistance: 0,
  decisions: 2,
  tools: { navigate: 1, stop: 1 },
  dialogue: [],
  seconds: 1,
  navigator: NO_USAGE,
  guide: NO_USAGE,
  summary: 'At the sofa.',
  error: null,
  ...changes,
});

export const MISSED = { finalDistance: 4, leastDistance: 4 };

export const trial = (
  id: string,
  attempts = [attempt()],
  condition: Condition = 'first',
  world = 'house',
): Trial => ({ id, world, condition, attempts });

export function run(trials: Trial[], settings: Partial<Settings> = {}): Run {
  const episodeIds = [...new Set(trials.map(({ id }) => id))];
  const map = packGrid(
    filledGrid({ width: 30, height: 20, resolution: 0.5, origin: ORIGIN }, FREE),
  );
  return {
    format: 'evolife-bench/1',
    version: '0.1.0',
    startedAt: '2026-01-02T03:04:05.000Z',
    settings: {
      suite: 'object',
      dataset: null,
      episodes: episodeIds.length || 1,
      episodeIds: null,
      seed: 1,
      conditions: [...new Set(trials.map(({ condition }) => condition))],
      profile: 'full',
      navigator: 'built-in',
      model: null,
      agent: null,
      guideModel: null,
      prompts: { navigator: null, guide: null },
      maxQuestions: 10,
      maxDecisions: 100,
      timeoutSeconds: 600,
      missRate: 0.1,
      poseDrift: 0,
      depthNoise: 0,
      ...settings,
    },
    shard: null,
    worlds: [...new Set(trials.map(({ world }) => world))].map((name) => ({
      name,
      sha256: 'a'.repeat(64),
      map,
    })),
    episodeIds,
    trials,
  };
}
