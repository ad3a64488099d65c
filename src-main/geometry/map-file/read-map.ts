import { z } from 'zod';
import { FREE, OCCUPIED, UNKNOWN, type Grid } from '../grid.ts';
import { checked, readFields } from './input-file.ts';
import { TRANSPARENT, type MapImage } from './map-image.ts';
import { findImage, readImage } from './read-image.ts';

/** The grey in which ROS's map savers write unknown cells. */
const UNKNOWN_GREY = 205;

export interface MapFile {
  grid: Grid;
  warnings: string[];
}

interface MapOptions {
  /** Reads grey 205 as unknown even where the file's thresholds make it free. */
  keepGreyUnknown?: boolean;
}

// Nav2's YAML library reads a number whether or not it is quoted.
const numberIn = (low: number, high: number) =>
  z.preprocess(
    (value) => (typeof value === 'string' && Number.isFinite(+value) && value ? +value : value),
    z
      .number({
        error: ({ input }) =>
          typeof input === 'string' || typeof input === 'number'
            ? `${input} is not a finite number`
            : undefined,
      })
      .min(low, `must be from ${low} to ${high}`)
      .max(high, `must be from ${low} to ${high}`),
  );

const coordinate = numberIn(-1e8, 1e8);

const mapFields = z.object({
  image: z.string().trim().min(1),
  resolution: numberIn(0.0001, 100),
  origin: z.tuple([coordinate, coordinate, coordinate], {
    error: ({ input }) => (input === undefined ? undefined : 'must be [x, y, yaw]'),
  }),
  negate: z.union([z.boolean(), z.int().transform(Boolean), z.stringbool()], {
    error: ({ input }) => (input === undefined ? undefined : 'must be 0 or 1'),
  }),
  occupied_thresh: numberIn(-100, 100),
  free_thresh: numberIn(-100, 100),
  mode: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['trinary', 'scale', 'raw']))
    .default('trinary'),
});

type MapFields = z.infer<typeof mapFields>;

/** A ROS map's YAML file and its image, read as Nav2's map server reads them. */
export const readMapFile = async (path: string, options?: MapOptions): Promise<MapFile> =>
  mapFromFields(await readFields(path), path, options);

/** The same, for a caller that has already parsed the YAML at `path`. */
export async function mapFromFields(
  given: unknown,
  path: string,
  { keepGreyUnknown = false }: MapOptions = {},
): Promise<MapFile> {
  const fields = checked(mapFields, given, path);
  const found = await findImage(fields.image, path);
  const image = await readImage(found.path);
  const warnings = [...found.warnings, ...doubtsAbout(fields)];

  const table = Int8Array.from({ length: 2 * TRANSPARENT }, (_, shade) => occupancy(shade, fields));
  if (table[UNKNOWN_GREY] === FREE && image.shades.includes(UNKNOWN_GREY)) {
    if (keepGreyUnknown) table[UNKNOWN_GREY] = UNKNOWN;
    else {
      warnings.push(
        `Grey 205 usually means unknown, but free_thresh ${fields.free_thresh} makes it free, ` +
          'here as in Nav2. Set free_thresh to 0.196, or import the map with --keep-grey-unknown.',
      );
    }
  }

  const [x, y, yaw] = fields.origin;
  const { width, height } = image;
  const cells = cellsOf(image, table);
  return {
    grid: { width, height, resolution: fields.resolution, origin: { x, y, yaw }, cells },
    warnings,
  };
}

function* doubtsAbout(fields: MapFields): Generator<string> {
  const { origin, mode, free_thresh: free, occupied_thresh: occupied } = fields;
  if (origin[2] !== 0) {
    yield `The origin has a yaw of ${origin[2]} rad. It is applied here, but Nav2's costmaps ignore it, so a robot may disagree.`;
  }
  if (mode !== 'raw' && !(free >= 0 && free < occupied && occupied <= 1)) {
    yield `free_thresh ${free} and occupied_thresh ${occupied} should rise in that order, from 0 to 1.`;
  }
}

/** Nav2's rule. It works in float32, which decides the pixels that fall on a threshold. */
function occupancy(shade: number, fields: MapFields): number {
  const grey = shade % TRANSPARENT;
  if (fields.mode === 'raw') return grey <= OCCUPIED ? grey : UNKNOWN;
  if (shade >= TRANSPARENT) return UNKNOWN;
  const float = Math.fround;
  const likelihood = fields.negate ? float(grey / 255) : float(1 - float(grey / 255));
  const free = float(fields.free_thresh);
  if (likelihood <= free) return FREE;
  if (likelihood >= float(fields.occupied_thresh)) return OCCUPIED;
  if (fields.mode === 'trinary') return UNKNOWN;
  const range = float(fields.occupied_thresh - fields.free_thresh);
  return Math.round(float(float(float(likelihood - free) / range) * OCCUPIED));
}

/** An image runs from the top down, and a grid from the bottom up. */
function cellsOf({ width, height, shades }: MapImage, table: Int8Array): Int8Array {
  const cells = new Int8Array(shades.length);
  for (let row = 0; row < height; row++) {
    const first = (height - 1 - row) * width;
    for (let column = 0; column < width; column++) {
      cells[row * width + column] = table[shades[first + column]!]!;
    }
  }
  return cells;
}

/** What `evolife map info` reports. */
export function describeMap({ grid, warnings }: MapFile) {
  const { width, height, resolution, origin, cells } = grid;
  const counts = new Uint32Array(256);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]! & 255]!++;
  const [free, occupied, unknown] = [counts[FREE]!, counts[OCCUPIED]!, counts[UNKNOWN & 255]!];
  return {
    width,
    height,
    resolution,
    origin: [origin.x, origin.y, origin.yaw] as [number, number, number],
    free,
    occupied,
    unknown,
    intermediate: cells.length - free - occupied - unknown,
    warnings,
  };
}
