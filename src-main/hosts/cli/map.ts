import { describeMap, readMapFile } from '../../geometry/map-file/read-map.ts';
import { packGrid } from '../../geometry/packed-grid.ts';
import type { DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { printResult, table, warn, type OutputOptions } from './output.ts';

export interface MapOptions extends OutputOptions {
  keepGreyUnknown?: boolean;
}

export interface MapImportOptions extends MapOptions, DataOptions {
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

export async function mapImport(file: string, options: MapImportOptions): Promise<void> {
  const { grid, warnings } = await readMapFile(file, options);
  warn(warnings);
  const input = { name: options.floor, map: packGrid(grid) };
  const floor = await callMemory(options, 'floors.import', input);
  printResult(options, { ...floor, warnings }, [
    `Added the floor "${floor.name}", ${grid.width} × ${grid.height} cells.`,
  ]);
}
