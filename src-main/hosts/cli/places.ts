import type { DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { printResult, table, type OutputOptions } from './output.ts';

export interface PlacesOptions extends DataOptions, OutputOptions {
  floor?: string;
  retired?: boolean;
  all?: boolean;
  limit?: number;
  reason?: string;
  preview?: boolean;
}

export const statusOf = ({ all, retired }: PlacesOptions) =>
  all ? 'any' : retired ? 'retired' : 'active';

/** An empty text lists them. */
export async function search(text: string, options: PlacesOptions): Promise<void> {
  const { floor, limit, all } = options;
  const status = statusOf(options);
  const places = await callMemory(options, 'places.search', { text, status, floor, limit });
  const rows = places.map((place) => [
    ...[place.id, place.name, place.floor, place.x.toFixed(2), place.y.toFixed(2)],
    all ? place.status : '',
  ]);
  const lines = table([['ID', 'NAME', 'FLOOR', 'X', 'Y', all ? 'STATUS' : ''], ...rows]);
  const none = `There are no ${all ? '' : `${status} `}places${text && ` that match "${text}"`}.`;
  printResult(options, places, places.length > 0 ? lines : [none]);
}

export async function retire(id: string, options: PlacesOptions): Promise<void> {
  const input = { id: id.toUpperCase(), reason: options.reason };
  const place = await callMemory(options, 'places.retire', input);
  printResult(options, place, [`"${place.name}" is retired.`]);
}

export async function restore(id: string, options: PlacesOptions): Promise<void> {
  const place = await callMemory(options, 'places.restore', { id: id.toUpperCase() });
  printResult(options, place, [`"${place.name}" is active.`]);
}
