import { InvalidArgumentError, Option, type Command } from 'commander';
import type { JournalOptions } from './journal.ts';
import type { MapFloorOptions, MapOptions } from './map.ts';
import { json, touchesMemory } from './options.ts';
import type { PlacesOptions } from './places.ts';

const MAP_FILE = "the map's YAML file";
const PLACE_ID = "the place's id, such as P12";

const keepGrey = () =>
  new Option('--keep-grey-unknown', "read grey 205 as unknown even if the map's thresholds differ");

function parseCount(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number above 0.');
}

const under = (parent: Command, name: string, description: string, isDefault = false): Command =>
  touchesMemory(parent.command(name, { isDefault })).description(description).addOption(json());

/** The commands for maps, places and the journal. */
export function addMemoryCommands(program: Command): void {
  addMapCommands(program.command('map').description('read, match, import and export ROS maps'));
  addPlaceCommands(program.command('places').description('work with remembered places'));
  addJournalCommands(program.command('journal').description('list and undo changes to the memory'));
}

function addMapCommands(map: Command): void {
  const actions = () => import('./map.ts');
  map
    .command('info')
    .description("describe a map by Nav2's rule")
    .argument('<file>', MAP_FILE)
    .addOption(keepGrey())
    .addOption(json())
    .action(async (file: string, options: MapOptions) => (await actions()).mapInfo(file, options));
  under(map, 'import', 'add a floor with this map, or give a floor a new one')
    .argument('<file>', MAP_FILE)
    .requiredOption('--floor <name>', "the floor's name")
    .addOption(keepGrey())
    .action(async (file: string, options: MapFloorOptions) =>
      (await actions()).mapImport(file, options),
    );
  under(map, 'match', 'find the stored floor that a map is of')
    .argument('<file>', MAP_FILE)
    .addOption(keepGrey())
    .action(async (file: string, options: MapOptions) => (await actions()).mapMatch(file, options));
  under(map, 'export', "write a floor's map as ROS YAML, with a PGM beside it")
    .argument('<file>', 'the YAML file to write')
    .requiredOption('--floor <name>', "the floor's name")
    .action(async (file: string, options: MapFloorOptions) =>
      (await actions()).mapExport(file, options),
    );
}

function addPlaceCommands(places: Command): void {
  const actions = () => import('./places.ts');
  const fileActions = () => import('./place-files.ts');
  const filtered = (name: string, description: string): Command =>
    under(places, name, description)
      .option('--floor <name>', 'only those on this floor')
      .option('--retired', 'the retired places instead')
      .addOption(new Option('--all', 'the retired places too').conflicts('retired'));

  filtered('list', 'list the active places').action(async (options: PlacesOptions) =>
    (await actions()).search('', options),
  );
  filtered('search', 'find places, best match first')
    .argument('<text...>', 'words from a name, description or answer')
    .option('--limit <n>', 'the most to list', parseCount)
    .action(async (words: string[], options: PlacesOptions) =>
      (await actions()).search(words.join(' '), options),
    );
  under(places, 'import', 'add and update places from a file, all or none')
    .argument('<file>', 'CSV or JSON, with name, x and y')
    .option('--floor <name>', "their floor (default: each row's own)")
    .option('--preview', 'say what each row would do, and store nothing')
    .action(async (file: string, options: PlacesOptions) =>
      (await fileActions()).importFile(file, options),
    );
  filtered('export', 'write the active places to a file')
    .argument('<file>', 'ending in .csv or .json')
    .action(async (file: string, options: PlacesOptions) =>
      (await fileActions()).exportFile(file, options),
    );
  under(places, 'retire', 'withhold a place from robots')
    .argument('<id>', PLACE_ID)
    .option('--reason <text>', 'why')
    .action(async (id: string, options: PlacesOptions) => (await actions()).retire(id, options));
  under(places, 'restore', 'make a retired place active again')
    .argument('<id>', PLACE_ID)
    .action(async (id: string, options: PlacesOptions) => (await actions()).restore(id, options));
}

function addJournalCommands(journal: Command): void {
  const actions = () => import('./journal.ts');
  under(journal, 'list', 'list changes, newest first', true)
    .option('--place <id>', 'only those to this place')
    .option('--limit <n>', 'the most to list', parseCount, 20)
    .action(async (options: JournalOptions) => (await actions()).list(options));
  under(journal, 'undo', 'undo a change; undoing an undo redoes')
    .argument('<id>', "the change's id, such as change-12")
    .action(async (id: string, options: JournalOptions) => (await actions()).undo(id, options));
}
