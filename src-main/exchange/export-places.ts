import Papa from 'papaparse';
import type { Result, ValidInput } from '../api/methods.ts';
import type { Memory } from '../memory/memory.ts';
import { inBatches, type StoredFacts } from '../memory/place-batches.ts';
import { defuse, joinList } from './csv-text.ts';
import { FIELDS, type Field } from './table.ts';

/** Without it, Excel takes the file to be in a local encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

export async function exportPlaces(
  { floors, batches }: Memory,
  { format, floor, status }: ValidInput<'places.export'>,
): Promise<Result<'places.export'>> {
  const wanted: string[] = status === 'any' ? ['active', 'retired'] : [status];
  const stored = await batches.read(floor && floors.named(floor).id);
  const places = stored.filter((place) => wanted.includes(place.status));

  const lines: string[] = [];
  await inBatches(places, (batch) => {
    if (format === 'csv') lines.push(Papa.unparse(batch.map(cellsOf)));
    else lines.push(...batch.map((place) => `  ${JSON.stringify(place, FIELDS)}`));
  });
  const text =
    format === 'csv'
      ? `${BYTE_ORDER_MARK}${[FIELDS.join(','), ...lines].join('\r\n')}\r\n`
      : `[\n${lines.join(',\n')}\n]\n`;
  return { text, count: places.length };
}

const cellsOf = (place: StoredFacts): (string | number)[] =>
  FIELDS.map((field: Field) => {
    const value = place[field] ?? '';
    if (typeof value === 'number') return value;
    return defuse(typeof value === 'string' ? value : joinList(value));
  });
