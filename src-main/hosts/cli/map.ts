import { basename } from 'node:path';
import type { Floor } from '../../api/records.ts';
import { describeMap, readMapFile } from '../../geometry/map-file/read-map.ts';
import { packGrid } from '../../geometry/packed-grid.ts';
import type { DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { writeOutputFile } from './output-file.ts';
import { printResult, table, warn, type OutputOptions } from './output.ts';

export interface MapOptions extends DataOptions, OutputOptions {
  keepGreyUnknown?: boolean;
}

export interface MapFloorOptions extends MapOptions {
  floor: string;
}

export async function mapInfo(file: string, options: MapOptions): Promise<void> {
  const map = describeMap(await readMapFile(file, options));
  const { width, height, resolution } = map;
  const metres = (cells: number) => (cells * resolution).toFixed(1);
  warn(map.warnings);
  const rows = [
    ['Size', `${width} × ${height} cells, ${metres(width)} × ${metres(height)} m`],
    ['Resolution', `${resolution} m`],
    ['Origin', map.origin.join(', ')],
    ['Free', String(map.free)],
    ['Occupied', String(map.occupied)],
    ['Unknown', String(map.unknown)],
    ...(map.intermediate > 0 ? [['In between', String(map.intermediate)]] : []),
  ];
  printResult(options, map, table(rows));
}

export async function mapImport(file: string, options: MapFloorOptions): Promise<void> {
  const { grid, warnings } = await readMapFile(file, options);
  warn(warnings);
  const earlier = await callMemory(options, 'floors.list', {});
  const input = { name: options.floor, map: packGrid(grid) };
  const floor = await callMemory(options, 'floors.import', input);
  const before = earlier.find(({ id }) => id === floor.id);
  const outcome = outcomeOf(before, floor);
  const size = `${grid.width} × ${grid.height} cells`;
  const words = {
    added: `Added the floor "${floor.name}", ${size}.`,
    mapped: `Gave the floor "${floor.name}" its first map, ${size}.`,
    remapped: `The floor "${floor.name}" now has this map, aligned with its old one. No place has moved.`,
    renamed: `This is the map of the floor "${before?.name ?? ''}", which is now called "${floor.name}".`,
    unchanged: `The floor "${floor.name}" has this map already.`,
  };
  const details = outcome === 'remapped' ? await remapDetails(floor, options) : [];
  printResult(options, { ...floor, outcome, warnings }, [words[outcome], ...details]);
}

function outcomeOf(before: Floor | undefined, after: Floor) {
  if (!before) return 'added';
  if (before.mapRevision === 0) return 'mapped';
  if (before.mapRevision !== after.mapRevision) return 'remapped';
  return before.name === after.name ? 'unchanged' : 'renamed';
}

async function remapDetails({ name }: Floor, options: MapOptions): Promise<string[]> {
  const alignments = await callMemory(options, 'alignments.list', {});
  const transform = alignments.find((one) => one.floor === name && one.isFloorMap)?.transform;
  return [
    ...(transform ? [describeTransform([transform.x, transform.y, transform.yaw])] : []),
    'Places that it puts in doubt are in the review. "evolife journal" has the change, to undo.',
  ];
}

const describeTransform = ([x, y, yaw]: [number, number, number]): string =>
  `From the file's frame to the floor's: x ${x.toFixed(2)} m, y ${y.toFixed(2)} m, yaw ${yaw.toFixed(4)} rad.`;

export async function mapMatch(file: string, options: MapOptions): Promise<void> {
  const { grid, warnings } = await readMapFile(file, options);
  warn(warnings);
  const match = await callMemory(options, 'floors.match', { map: packGrid(grid) });
  const { floor, transform, verdict, likeliest, reason } = match;
  const doubt = verdict === 'doubtful' ? ` It may be of "${likeliest ?? ''}".` : '';
  printResult(
    options,
    match,
    floor !== null && transform
      ? [`It is of the floor "${floor}". ${reason}`, describeTransform(transform)]
      : [`There is no clear match.${doubt} ${reason}`],
  );
}

/** `office`, `office.yaml` and `office.pgm` all give the same two files. */
export async function mapExport(file: string, options: MapFloorOptions): Promise<void> {
  const stem = file.replace(/\.(?:ya?ml|pgm)$/i, '');
  const yamlPath = /\.ya?ml$/i.test(file) ? file : `${stem}.yaml`;
  const imagePath = `${stem}.pgm`;
  const input = { floor: options.floor, image: basename(imagePath) };
  const { yaml, pgm, warnings } = await callMemory(options, 'floors.export', input);
  await writeOutputFile(imagePath, Buffer.from(pgm, 'base64'));
  await writeOutputFile(yamlPath, yaml);
  warn(warnings);
  printResult(options, { file: yamlPath, image: imagePath, warnings }, [
    `Wrote ${yamlPath} and ${imagePath}.`,
  ]);
}
