import { z } from 'zod';

/** The most of each thing that one storey may have. */
export const MOST = {
  robots: 16,
  walls: 5000,
  doors: 500,
  furniture: 2000,
  signs: 500,
  rooms: 500,
  corners: 500,
} as const;

/** A list whose length is checked before its items are. */
export const listOf = <T extends z.ZodType>(item: T, most: number) =>
  z
    .array(z.unknown())
    .max(most, `more than the limit of ${most}`)
    .nullish()
    .transform((items) => items ?? [])
    .pipe(z.array(item));

/** Wide enough for UTM coordinates, and narrow enough to keep millimetres exact. */
export const coordinate = z.number().min(-1e8).max(1e8);
