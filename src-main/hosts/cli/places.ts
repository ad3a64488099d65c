import type { DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { printResult, table, type OutputOptions } from './output.ts';

export interface PlacesOptions extends DataOptions, OutputOptions {
  retired?: boolean;
}

export async function placesList(options: PlacesOptions): Promise<void> {
  const status = options.retired ? 'retired' : 'active';
  const places = await callMemory(options, 'places.list', { status });
  const rows = places.map(({ id, name, floor, x, y }) => [
    id,
    name,
    floor,
    x.toFixed(2),
    y.toFixed(2),
  ]);
  const lines = table([['ID', 'NAME', 'FLOOR', 'X', 'Y'], ...rows]);
  printResult(options, places, places.length > 0 ? lines : [`There are no ${status} places.`]);
}
