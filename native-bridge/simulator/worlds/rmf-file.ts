import { z } from 'zod';
import { coordinate, listOf, MOST } from './limits.ts';

const MOST_VERTICES = 20_000;
const MOST_MARKS = 100;

const name = z.union([z.string().max(200), z.number().transform(String)]);
const index = z.int().nonnegative();
const metres = z.number().positive().max(30);

/** Parameters are written as `[type, value]`. */
const parameter = <T>(value: z.ZodType<T>) =>
  z.tuple([z.unknown(), value]).transform(([, given]) => given);

const edge = <T>(parameters: z.ZodType<T>) =>
  z.tuple([index, index, parameters]).transform(([from, to, given]) => ({ from, to, ...given }));

const levelFields = z.object({
  vertices: listOf(
    z.tuple([coordinate, coordinate], z.unknown()).transform(([x, y]) => ({ x, y })),
    MOST_VERTICES,
  ),
  walls: listOf(
    edge(z.object({ alpha: parameter(z.number()).optional() }).prefault({})),
    MOST.walls,
  ),
  doors: listOf(edge(z.object({ name: parameter(name).optional() }).prefault({})), MOST.doors),
  measurements: listOf(edge(z.object({ distance: parameter(z.number().positive()) })), MOST_MARKS),
  fiducials: listOf(
    z.tuple([coordinate, coordinate, name]).transform(([x, y, name]) => ({ x, y, name })),
    MOST_MARKS,
  ),
  floors: listOf(
    z.object({
      vertices: listOf(index, MOST.corners),
      parameters: z.object({ texture_name: parameter(name).optional() }).nullish(),
    }),
    MOST.rooms,
  ),
  models: listOf(
    z.object({
      model_name: name,
      x: coordinate,
      y: coordinate,
      z: z.number().default(0),
      yaw: z.number().default(0),
    }),
    MOST.furniture,
  ),
});

/** With nothing inherited, since the file also says which names are looked up in it. */
const byName = <T>(value: z.ZodType<T>) =>
  z
    .record(z.string(), value)
    .transform((entries) => Object.setPrototypeOf(entries, null) as typeof entries);

const liftFields = z.object({
  x: coordinate,
  y: coordinate,
  yaw: z.number().default(0),
  width: metres,
  depth: metres,
  reference_floor_name: name.nullish(),
  doors: byName(z.object({ x: coordinate, y: coordinate, width: metres })).nullish(),
  level_doors: byName(z.array(name).max(8)).nullish(),
});

export const buildingFile = z.object({
  name: name.nullish(),
  coordinate_system: name.default('reference_image'),
  reference_level_name: name.nullish(),
  levels: z.record(z.string(), levelFields),
  lifts: z
    .record(z.string(), liftFields)
    .refine((lifts) => Object.keys(lifts).length <= MOST_MARKS, `more than ${MOST_MARKS} lifts`)
    .nullish(),
});

export type Building = z.infer<typeof buildingFile>;
export type Level = z.infer<typeof levelFields>;
export type Lift = z.infer<typeof liftFields>;
