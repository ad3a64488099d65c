import type { z } from 'zod';
import { Refusal } from './errors.ts';

/** Parses input from outside, or refuses it in one line that names each field at fault. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message));
  throw new Refusal('invalid_input', faults.join('; '));
}
