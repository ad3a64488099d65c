import { parse } from 'node:path';
import { FURNITURE } from '../../../native-bridge/simulator/worlds/catalogue.ts';
import { loadWorld } from '../../../native-bridge/simulator/worlds/load.ts';
import type { Furniture, World } from '../../../native-bridge/simulator/worlds/world.ts';
import { Dice } from '../dice.ts';
import type { Suite } from '../settings.ts';
import { Floor } from './floor.ts';
import { describablePieces, lookAlikesOf } from './wording.ts';

/** What a world with fewer kinds of furniture than this is given. */
const LEAST_KINDS = 4;
const SPARE_KINDS = ['plant', 'water cooler', 'printer', 'cabinet', 'lamp', 'armchair'] as const;
const ADDED_LOOK_ALIKES = 3;

/** Loads worlds, each under a name of its own, and furnishes those that a suite could not use. */
export async function worldsFor(
  files: readonly string[],
  { suite, seed, level }: { suite: Suite; seed: number; level?: string },
): Promise<World[]> {
  const worlds: World[] = [];
  for (const file of files) {
    const { world } = await loadWorld(file, { level, seed });
    const base = (world.grid ? world.name : parse(file).name)
      .replace(/\.(?:building|world)$/i, '')
      .replace(/[^\p{L}\p{N}_.]+/gu, '_');
    let name = base;
    for (let copy = 2; worlds.some((other) => other.name === name); copy++)
      name = `${base}.${copy}`;
    const dice = new Dice(seed, name, 'furniture');
    const furnished = await withEnoughKinds({ ...world, name }, dice);
    worlds.push(suite === 'instance' ? await withLookAlikes(furnished, dice) : furnished);
  }
  return worlds;
}

function withEnoughKinds(world: World, dice: Dice): Promise<World> {
  const kinds = new Set(world.furniture.map(({ kind }) => kind).filter((kind) => kind !== 'box'));
  const spares = SPARE_KINDS.filter((kind) => kinds.size < LEAST_KINDS && !kinds.has(kind));
  return withPieces(
    world,
    spares.map((kind) => {
      const { size, colours } = FURNITURE[kind];
      return { kind, size, colour: colours[0], x: 0, y: 0, yaw: 0 };
    }),
    dice,
  );
}

/** Twins of its smallest pieces, unless it has look-alikes that words can tell apart. */
function withLookAlikes(world: World, dice: Dice): Promise<World> {
  const { furniture } = world;
  const twins = describablePieces(world).filter(
    (piece) => lookAlikesOf(piece, furniture).length > 0,
  );
  const area = ({ size }: Furniture): number => size.depth * size.width;
  const smallest = furniture
    .filter(({ kind }) => kind !== 'box' && twins.length < ADDED_LOOK_ALIKES)
    .sort((a, b) => area(a) - area(b));
  return withPieces(world, smallest.slice(0, ADDED_LOOK_ALIKES), dice);
}

async function withPieces(world: World, pieces: Furniture[], dice: Dice): Promise<World> {
  if (pieces.length === 0) return world;
  const floor = await Floor.of(world);
  const added: Furniture[] = [];
  for (const piece of pieces) {
    const pose = floor.drawPlaceFor(piece, dice, added);
    if (pose) added.push({ ...piece, ...pose });
  }
  return { ...world, furniture: [...world.furniture, ...added] };
}
