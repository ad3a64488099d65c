import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { Dice } from '../src-main/bench/dice.ts';
import { cellCentre, FREE } from '../src-main/geometry/grid.ts';
import { readMapFile } from '../src-main/geometry/map-file/read-map.ts';
import { packGrid } from '../src-main/geometry/packed-grid.ts';
import type { Point } from '../src-main/geometry/pose.ts';
import { callMemory } from '../src-main/hosts/console/memory.ts';
import { Memory } from '../src-main/memory/memory.ts';
import type { PlaceFacts } from '../src-main/memory/place-batches.ts';
import { memoryFile } from '../src-main/storage/layout.ts';
import { sample, scratchFolder } from './stage.ts';

// Seeded places, named as a campus names them: a few words are in thousands of names, and most in few.

export const FLOOR = 'GDC 3';
export const floorFile = (): string => sample('maps/utexas_gdc3/3.yaml');

export const rooms = (): Point[] =>
  Papa.parse<Point>(readFileSync(sample('maps/utexas_gdc3/places.csv'), 'utf8'), {
    header: true,
    dynamicTyping: true,
    skipEmptyLines: true,
  }).data;

const list = (text: string): string[] => text.split(/,\s*/);

const KINDS = list(`office, meeting room, lab, desk, printer, kitchen, store room, lift, stairs,
  toilets, fire exit, bookshelf, whiteboard, sofa, server room, workshop, lecture hall, reception,
  vending machine, charging dock, water cooler, recycling bin, locker, café, first aid kit,
  mail room, loading bay, library, clean room, quiet room, coffee machine, notice board`);
const QUALITIES = list(`north, south, east, west, main, small, large, old, new, red, blue, shared,
  visitor, robotics, chemistry, physics, biology, finance, design, optics`);
const THINGS = list('chair, table, plant, monitor, cabinet, bin, lamp, window, sink, door');
const SYLLABLES = list(`an, ber, cal, dor, el, fen, gar, hol, is, jan, kov, lin, mar, nor, os, pet,
  quin, ros, sten, tan, ul, van, wick, yam, zel, son, ley, ton, ska, ini`);
const CHINESE = {
  storeys: list('一楼, 二楼, 三楼, 四楼, 五楼, 六楼'),
  sides: list('东侧, 西侧, 南侧, 北侧, 大厅'),
  kinds: list('电梯口, 会议室, 办公室, 实验室, 茶水间, 打印机, 卫生间, 楼梯间, 前台, 仓库'),
};

/** By Zipf's law, roughly: the first is the commonest. */
const skewed = (dice: Dice, words: string[]): string =>
  words[Math.floor((words.length + 1) ** dice.share()) - 1]!;

const capitalised = (text: string): string => text[0]!.toUpperCase() + text.slice(1);

function nameOf(dice: Dice): string {
  const kind = skewed(dice, KINDS);
  const number = () => Math.floor(dice.between(100, 10_000));
  const surname = () => [0, 1, 2].map(() => dice.oneOf(SYLLABLES)).join('');
  const chinese = () => Object.values(CHINESE).map((words) => skewed(dice, words));
  const forms = [
    () => `room ${number()}`,
    () => `${kind} ${number()}`,
    () => `${kind} ${Math.ceil(dice.between(0, 9))}.${number() % 1000}`,
    () => `${skewed(dice, QUALITIES)} ${kind}`,
    () => `${skewed(dice, QUALITIES)} ${kind} ${number() % 100}`,
    () => `${surname()}'s ${kind}`,
    () => `${kind} by the ${skewed(dice, KINDS)}`,
    () => `${chinese().join('')}${number() % 100}`,
  ];
  return capitalised(dice.oneOf(forms)!());
}

export type Seeded = Pick<PlaceFacts, 'name' | 'description' | 'aliases' | 'objects' | 'x' | 'y'>;

/** Spread over the floor's free space. A longer list begins with a shorter one. */
export async function seededPlaces(count: number): Promise<Seeded[]> {
  const { grid } = await readMapFile(floorFile());
  const free = [...grid.cells.keys()].filter((cell) => grid.cells[cell] === FREE);
  const dice = new Dice('places');
  return Array.from({ length: count }, () => ({
    name: nameOf(dice),
    description:
      dice.share() < 0.3 ? `Next to the ${dice.oneOf(QUALITIES)} ${dice.oneOf(THINGS)}` : '',
    aliases: dice.share() < 0.05 ? [nameOf(dice)] : [],
    objects: dice.share() < 0.2 ? [skewed(dice, THINGS)] : [],
    ...cellCentre(grid, dice.oneOf(free)!),
  }));
}

/** Makes a data directory of the floor and these places, stored as an import stores them. */
export async function dataWith(places: readonly Seeded[]): Promise<string> {
  const data = scratchFolder();
  const { grid } = await readMapFile(floorFile());
  await callMemory({ data }, 'floors.import', { name: FLOOR, map: packGrid(grid) });
  await addPlaces(data, places);
  return data;
}

/** While no console runs on the directory. */
export async function addPlaces(data: string, places: readonly Seeded[]): Promise<void> {
  const memory = new Memory(memoryFile(data));
  const rest = { floorId: memory.floors.named(FLOOR).id, yaw: 0, retiredReason: null };
  const staged = await memory.batches.stage(
    places.map((place) => ({ ...place, ...rest, status: 'active' })),
  );
  memory.journal.record('perf', 'Imported places', () => memory.batches.admit(staged));
  memory.close();
}
