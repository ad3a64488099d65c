import { basename, extname } from 'node:path';
import { Refusal } from '../../api/errors.ts';
import { describeImportError, type ImportPreview } from '../../api/exchange-methods.ts';
import { PLACE_FILE_MEGABYTES, placeFileText } from '../../api/place-file.ts';
import { readHead, readWhole } from '../../geometry/map-file/input-file.ts';
import { callMemory } from '../console/memory.ts';
import { writeOutputFile } from './output-file.ts';
import { count, printResult, table, warn } from './output.ts';
import { statusOf, type PlacesOptions } from './places.ts';

const WARNINGS_SHOWN = 20;

export async function importFile(path: string, options: PlacesOptions): Promise<void> {
  await readHead(path);
  const fileName = basename(path);
  const text = placeFileText(await readWhole(path, PLACE_FILE_MEGABYTES), fileName);
  const input = { text, fileName, floor: options.floor };
  if (options.preview) {
    showPreview(await callMemory(options, 'places.previewImport', input), options);
    return;
  }
  const result = await callMemory(options, 'places.import', input);
  const { added, updated, left, rows, changeId } = result;
  const warned = rows.filter(({ warning }) => warning !== null);
  warn(result.warnings);
  warn(
    warned.slice(0, WARNINGS_SHOWN).map((row) => `Row ${row.row}, ${row.name}: ${row.warning!}`),
  );
  if (warned.length > WARNINGS_SHOWN) warn([`And ${warned.length - WARNINGS_SHOWN} more rows.`]);
  printResult(options, result, [
    `Added ${count(added, 'place')}, updated ${updated} and left ${left}.`,
    ...(changeId ? [`To undo: evolife journal undo ${changeId}`] : []),
  ]);
}

function showPreview(preview: ImportPreview, options: PlacesOptions): void {
  const { added, updated, left, rows, errors, warnings } = preview;
  const cells = rows.map(({ row, action, name, note, warning }) => [
    ...[String(row), action, name],
    warning ? `${note} Warning: ${warning}` : note,
  ]);
  warn(warnings);
  printResult(options, preview, [
    ...table([['ROW', 'ACTION', 'NAME', 'DETAILS'], ...cells]),
    ...errors.map(describeImportError),
    errors.length > 0
      ? `With ${count(errors.length, 'error')}, nothing would be imported.`
      : `This would add ${count(added, 'place')}, update ${updated} and leave ${left}.`,
  ]);
  if (errors.length > 0) process.exitCode = 1;
}

export async function exportFile(path: string, options: PlacesOptions): Promise<void> {
  const format = extname(path).slice(1).toLowerCase();
  if (format !== 'csv' && format !== 'json')
    throw new Refusal('invalid_input', `${basename(path)} must end in .csv or .json.`);
  const input = { format, floor: options.floor, status: statusOf(options) } as const;
  const { text, count: places } = await callMemory(options, 'places.export', input);
  await writeOutputFile(path, text);
  printResult(options, { file: path, count: places }, [
    `Wrote ${count(places, 'place')} to ${path}.`,
  ]);
}
