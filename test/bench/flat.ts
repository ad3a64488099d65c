import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ground } from '../../native-bridge/simulator/referee/ground.ts';
import { Objective } from '../../native-bridge/simulator/referee/objective.ts';
import { plan } from '../../src-main/bench/episodes/goals.ts';
import { runJob } from '../../src-main/bench/running/conditions.ts';
import { settingsFrom } from '../../src-main/hosts/cli/bench-settings.ts';
import { scratchFolder } from '../support/files.ts';
import { room, worldOf } from '../support/lab.ts';

// About the smallest world that every suite fits in, so that a trial is cheap.

export const SOFA = { kind: 'sofa', at: [7.45, 1.1], facing: 180, colour: 'red' };

/** Two rooms of 4 × 4 m, with a door at the north end of the wall between them. */
export const flat = (sofa = SOFA, door = {}) => ({
  start: { at: [2, 1], facing: 90 },
  walls: [
    room(0, 0, 8, 4),
    {
      through: [
        [4, 0],
        [4, 4],
      ],
    },
  ],
  doors: [{ name: 'middle', from: [4, 2.8], to: [4, 3.8], ...door }],
  furniture: [
    sofa,
    { kind: 'fridge', at: [4.45, 0.45], facing: 90 },
    { kind: 'plant', at: [0.4, 0.4] },
    { kind: 'printer', at: [3.55, 0.45], facing: 90 },
  ],
});

export function flatFile(name = 'flat', fields = flat()): string {
  const file = join(scratchFolder(), `${name}.world.yaml`);
  writeFileSync(file, JSON.stringify({ format: 'evolife-world/1', name, ...fields }));
  return file;
}

export const FIND_THE_SOFA = { kind: 'category', words: 'Find a sofa.', wanted: { pieces: [0] } };

/** One first visit from the world's start, run in this process as `evolife bench` runs it. */
export async function firstVisit(flags, fields = flat(), aim = FIND_THE_SOFA) {
  const world = await worldOf(fields);
  const goal = plan(aim, new Objective(await Ground.of(world), aim.wanted), world.start);
  const folder = scratchFolder();
  const { first, unconfirmed } = await runJob({
    settings: await settingsFrom(flags),
    episode: { id: 'flat-1', world: world.name, errand: [goal] },
    ...{ venue: { world }, condition: 'first', folder, runFolder: folder },
  });
  return { ...first[0], unconfirmed: unconfirmed?.[0], folder };
}
