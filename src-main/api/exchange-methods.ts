import { z } from 'zod';
import { Changed } from './curation.ts';
import { author, name } from './inputs.ts';

export const ImportRow = z.object({
  /** As a spreadsheet numbers it. In JSON, the first place is row 1. */
  row: z.int(),
  name: z.string(),
  action: z.enum(['add', 'update', 'leave']),
  /** The stored place that the row is of, if there was one. */
  placeId: z.string().nullable(),
  note: z.string(),
  warning: z.string().nullable(),
});
export type ImportRow = z.infer<typeof ImportRow>;

export const ImportError = z.object({
  row: z.int(),
  /** As the file names it. Null if the fault is the whole row's. */
  column: z.string().nullable(),
  value: z.string(),
  message: z.string(),
});
export type ImportError = z.infer<typeof ImportError>;

export const describeImportError = ({ row, column, value, message }: ImportError): string =>
  `Row ${row}${column === null ? '' : `, column ${column}`}${value && `: "${value}"`} ${message}`;

export const ImportPreview = z.object({
  added: z.int(),
  updated: z.int(),
  left: z.int(),
  /** Those that have no error. */
  rows: z.array(ImportRow),
  /** The first 1000. */
  errors: z.array(ImportError),
  /** About the whole file. */
  warnings: z.array(z.string()),
});
export type ImportPreview = z.infer<typeof ImportPreview>;

const fileName = z.string().trim().min(1).max(255);
const PlaceFile = z.object({
  text: z.string(),
  fileName: fileName.optional(),
  floor: name.optional(),
});

export const EXCHANGE_METHODS = {
  'places.previewImport': {
    does:
      'Says row by row what importing CSV or JSON would do, and stores nothing. ' +
      'Without `floor`, each row must name its own.',
    input: PlaceFile,
    result: ImportPreview,
  },
  'places.import': {
    does: 'Imports places as one change. If any row has an error, it is refused and nothing is stored.',
    input: PlaceFile.extend({ author }),
    result: ImportPreview.extend(Changed.shape),
  },
  'places.export': {
    does: 'Returns places as the text of a file, oldest first.',
    input: z.object({
      format: z.enum(['csv', 'json']).default('csv'),
      floor: name.optional(),
      status: z.enum(['active', 'retired', 'any']).default('active'),
    }),
    result: z.object({ text: z.string(), count: z.int() }),
  },
  'floors.export': {
    does: "Returns a floor's map as ROS YAML, and the PGM that it names as `image`, in base64.",
    input: z.object({ floor: name, image: fileName.default('map.pgm') }),
    result: z.object({ yaml: z.string(), pgm: z.string(), warnings: z.array(z.string()) }),
  },
} as const;
