import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import { Refusal } from '../../api/errors.ts';
import { Dice } from '../dice.ts';
import type { Settings } from '../settings.ts';
import { drawChanges } from './changes.ts';
import type { Episode } from './episode.ts';
import { drawErrand } from './errands.ts';
import { Floor } from './floor.ts';

/** Which episode of which world. That, the suite and the seed decide all the rest. */
export interface Slot {
  id: string;
  world: World;
}

/** The run's episodes, dealt to the worlds in turn. */
export function slotsOf(worlds: readonly World[], { episodes, episodeIds }: Settings): Slot[] {
  const slot = (world: World, number: number): Slot => ({ id: `${world.name}-${number}`, world });
  if (!episodeIds) {
    return Array.from({ length: episodes }, (_, i) =>
      slot(worlds[i % worlds.length]!, Math.floor(i / worlds.length) + 1),
    );
  }
  return episodeIds.map((id) => {
    const [, name, number] = /^(.+)-([1-9]\d*)$/.exec(id) ?? [];
    const world = worlds.find((it) => it.name === name);
    if (world) return slot(world, Number(number));
    const like = worlds.map((it) => `${it.name}-1`).join(', ');
    throw new Refusal('invalid_input', `There is no episode "${id}". Ids are like ${like}.`);
  });
}

const floors = new WeakMap<World, Promise<Floor>>();

export async function planEpisode({ id, world }: Slot, settings: Settings): Promise<Episode> {
  const { suite, seed, conditions } = settings;
  if (!floors.has(world)) floors.set(world, Floor.of(world));
  const floor = await floors.get(world)!;
  // Each part has dice of its own, so that asking for one more condition changes no other.
  const diceFor = (part: string): Dice => new Dice(seed, suite, id, part);
  const errand = drawErrand(floor, settings, diceFor('errand'));
  if (!errand) {
    throw new Refusal(
      'invalid_input',
      `${world.name} has no room for the ${suite} suite: no goal is 5 m or more by path from a start and out of its sight.`,
    );
  }
  const episode: Episode = { id, world: world.name, errand };
  if (conditions.includes('changed'))
    episode.changed = await drawChanges(floor, errand, diceFor('changes'));
  if (conditions.includes('transfer') || conditions.includes('reset')) {
    const [dice, earlier] = [diceFor('transfer'), errand.map(({ goal }) => goal.words)];
    // A small world may have no other goals to give.
    episode.transfer =
      drawErrand(floor, settings, dice, earlier) ?? drawErrand(floor, settings, dice) ?? errand;
  }
  return episode;
}
