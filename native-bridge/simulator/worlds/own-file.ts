import { z } from 'zod';
import { checked } from '../../../src-main/geometry/map-file/input-file.ts';
import { distance, radians } from '../../../src-main/geometry/pose.ts';
import { COLOURS, FURNITURE, type Colour, type FurnitureKind } from './catalogue.ts';
import { cutGaps, type Gap } from './gaps.ts';
import { coordinate, listOf, MOST } from './limits.ts';
import { usualLook } from './kinds.ts';
import type { World } from './world.ts';

/** One of a set of words, however it is capitalised or joined. */
const oneOf = <const T extends string>(what: string, words: readonly T[]) =>
  z
    .string()
    .transform((word) =>
      word
        .trim()
        .toLowerCase()
        .replace(/[\s_-]+/g, ' ')
        .replace('gray', 'grey'),
    )
    .pipe(
      z.enum(words, {
        error: ({ input }) => `unknown ${what} "${String(input)}" (use ${words.join(', ')})`,
      }),
    );

const colour = oneOf('colour', Object.keys(COLOURS) as Colour[]);
const kind = oneOf('kind', [...(Object.keys(FURNITURE) as FurnitureKind[]), 'box']);
const point = z.tuple([coordinate, coordinate]).transform(([x, y]) => ({ x, y }));
const angle = z.number().min(-3600).max(3600).transform(radians);
const metres = (most: number) => z.number().min(0.01).max(most);
// YAML reads a room number that has no quotes as a number.
const text = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : value),
  z.string().trim().min(1).max(100),
);
const points = (least: number) => z.array(point).min(least).max(MOST.corners);

const ends = { from: point, to: point };
const hasWidth = ({ from, to }: Gap): boolean => distance(from, to) >= 0.1;
const NO_WIDTH = 'from and to must be at least 0.1 m apart';

const start = z
  .strictObject({ at: point, facing: angle.default(0) })
  .transform(({ at, facing }) => ({ ...at, yaw: facing }));

const room = z
  .strictObject({ name: text, outline: points(3), floor: colour.default('grey') })
  .transform(({ floor, ...rest }) => ({ ...rest, floorColour: floor }));

const wall = z
  .strictObject({
    through: points(2),
    thickness: metres(2).default(0.12),
    material: oneOf('material', ['plaster', 'glass']).default('plaster'),
    colour: colour.default('white'),
  })
  .transform(({ through, ...look }) =>
    through
      .slice(1)
      .map((to, i) => ({ from: through[i]!, to, ...look }))
      .filter(({ from, to }) => distance(from, to) > 0),
  );

const door = z
  .strictObject({
    name: text,
    ...ends,
    open: z.boolean().optional(),
    locked: z.boolean().default(false),
    closesBeyond: z.number().positive().optional(),
    colour: colour.default('brown'),
  })
  .refine(hasWidth, NO_WIDTH)
  .transform((given) => ({ ...given, open: given.open ?? !given.locked }));

const furniture = z
  .strictObject({
    kind,
    at: point,
    facing: angle.default(0),
    colour: colour.optional(),
    size: z
      .strictObject({ depth: metres(30), width: metres(30), height: metres(10) })
      .partial()
      .optional(),
  })
  .transform(({ kind, at, facing, colour, size }) => {
    const usual = usualLook(kind);
    const look = { colour: colour ?? usual.colours[0], size: { ...usual.size, ...size } };
    return { kind, ...at, yaw: facing, ...look };
  });

const sign = z
  .strictObject({
    text,
    at: point,
    facing: angle,
    z: metres(10).default(1.5),
    height: metres(2).default(0.22),
  })
  .transform(({ at, facing, ...rest }) => ({ ...at, yaw: facing, ...rest }));

const worldFile = z.strictObject({
  format: z.literal('evolife-world/1'),
  name: text,
  ceilingHeight: z.number().min(2).max(20).default(2.7),
  start: start.optional(),
  otherStarts: listOf(start, MOST.robots),
  rooms: listOf(room, MOST.rooms),
  walls: listOf(wall, MOST.walls)
    .transform((lines) => lines.flat())
    .refine((walls) => walls.length > 0, 'a world needs at least one wall')
    .refine((walls) => walls.length <= MOST.walls, `more than the limit of ${MOST.walls}`),
  openings: listOf(z.strictObject(ends).refine(hasWidth, NO_WIDTH), MOST.doors),
  doors: listOf(door, MOST.doors).superRefine((doors, context) => {
    doors.forEach(({ name }, i) => {
      if (doors.findIndex((other) => other.name === name) === i) return;
      context.addIssue({ code: 'custom', path: [i], message: `another door is named "${name}"` });
    });
  }),
  furniture: listOf(furniture, MOST.furniture),
  signs: listOf(sign, MOST.signs),
});

export function readOwnWorld(fields: unknown, path: string): World {
  const file = checked(worldFile, fields, path);
  const { name, ceilingHeight, start, otherStarts, rooms, doors, furniture, signs } = file;
  const walls = cutGaps(file.walls, [...file.openings, ...doors]);
  return { name, ceilingHeight, start, otherStarts, rooms, walls, doors, furniture, signs };
}
