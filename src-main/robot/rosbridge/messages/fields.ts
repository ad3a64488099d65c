import { z } from 'zod';
import type { Source } from '../connection.ts';

// Each field is read as ROS 1 and ROS 2 spell it, and as JSON and CBOR carry it.

export const Stamp = z.union([
  z
    .object({ sec: z.number(), nanosec: z.number() })
    .transform((time) => time.sec + time.nanosec / 1e9),
  z
    .object({ secs: z.number(), nsecs: z.number() })
    .transform((time) => time.secs + time.nsecs / 1e9),
]);

export function stampOf(seconds: number, ros: 1 | 2): Record<string, number> {
  const [whole, nanoseconds] = [Math.floor(seconds), Math.floor((seconds % 1) * 1e9)];
  return ros === 1 ? { secs: whole, nsecs: nanoseconds } : { sec: whole, nanosec: nanoseconds };
}

export const Frame = z.string().transform((name) => name.replace(/^\//, ''));
export const Header = z.object({ stamp: Stamp, frame_id: Frame });
export const Size = z.int().positive();

export const Bytes = z.union([
  z
    .instanceof(Uint8Array)
    .transform((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
  z.string().transform((base64) => Buffer.from(base64, 'base64')),
]);

/** JSON has null for every number that is not finite. */
export const Floats = z.union([
  z.instanceof(Float32Array),
  z
    .array(z.number().nullable())
    .transform((values) => Float32Array.from(values, (value) => value ?? NaN)),
]);

/** Some drivers write -1 as 255. Anything else would be made a 0, which is free floor. */
const isCell = (cell: unknown): boolean =>
  typeof cell === 'number' && Number.isInteger(cell) && cell >= -128 && cell <= 255;

// Not an array of numbers to zod, which is slow over millions of cells.
export const Cells = z.union([
  z.instanceof(Int8Array),
  z
    .custom<number[]>((cells) => Array.isArray(cells) && cells.every(isCell))
    .transform((cells) => new Int8Array(cells)),
]);

export interface Stamped {
  header: z.infer<typeof Header>;
}

export const source =
  <T>(type: string, encoding: 'json' | 'cbor', schema: z.ZodType<T>) =>
  (topic: string): Source<T> => ({ topic, type, schema, binary: encoding === 'cbor' });
