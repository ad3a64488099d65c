import * as fc from 'fast-check';
import { expect } from 'vitest';
import { Refusal } from '../../src-main/api/errors.ts';

/** `PROPERTY_SEED=7 PROPERTY_RUNS=20 vitest run test/parsers` searches elsewhere, 20 times as far. */
export const runs = (count: number) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: count * Number(process.env.PROPERTY_RUNS ?? 1),
});

const position = fc.noBias(fc.nat());

const ODD_VALUES = [
  ...[undefined, null, true, '', ' ', 'x', '1', '__proto__', 'constructor', 'toString'],
  ...[0, -1, 0.5, 1e-9, 1e-320, 99_999, 1e8, 2 ** 32, 1e308, -1e308, NaN, Infinity],
  ...[[], [[]], [null], [0, 0], {}, { toString: 1 }],
];

function* slotsIn(node) {
  if (node === null || typeof node !== 'object' || ArrayBuffer.isView(node)) return;
  for (const key of Object.keys(node)) {
    yield { node, key };
    yield* slotsIn(node[key]);
  }
}

/** A document with up to three of its parts removed, or swapped for something odd or for another part. */
export const damagedFields = (whole: object) =>
  fc
    .array(
      fc.tuple(
        position,
        fc.oneof(
          position,
          ...Array(3).fill(fc.noBias(fc.constantFrom(...ODD_VALUES.map((value) => ({ value }))))),
        ),
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((changes) => {
      const copy = structuredClone(whole);
      for (const [where, what] of changes) {
        const slots = [...slotsIn(copy)];
        if (slots.length === 0) break;
        const { node, key } = slots[where % slots.length];
        const other = typeof what === 'number' && slots[what % slots.length];
        const value = structuredClone(other ? other.node[other.key] : what.value);
        if (value !== undefined) node[key] = value;
        else if (Array.isArray(node)) node.splice(Number(key), 1);
        else delete node[key];
      }
      return copy;
    });

/** A file that has been cut short, or has had a few bytes changed, dropped or put in. */
export const damagedBytes = (whole: Buffer | string) =>
  fc
    .tuple(
      position,
      fc.constantFrom(0, 1, 1, 4, 64, Infinity),
      fc.uint8Array({ maxLength: 4 }),
      fc.boolean(),
    )
    .map(([where, dropped, added, keepsLength]) => {
      const bytes = Buffer.from(whole);
      const at = where % bytes.length;
      const rest = bytes.subarray(at + (keepsLength ? added.length : dropped));
      return Buffer.concat([bytes.subarray(0, at), added, rest]);
    });

/** What the runtime says when a parser trips, which is no cause even inside a refusal. */
const STUMBLE =
  /Cannot read prop|is not a function|is not iterable|call stack|Invalid (typed )?array length|Cannot convert|out of range\. It must|outside buffer|\[object Object]/;

/** What was read, or undefined if it was refused with a cause. */
export async function readOrRefused(read: () => unknown, kind: unknown = Refusal) {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof kind)) throw error;
    expect(error.message).not.toMatch(STUMBLE);
    return undefined;
  }
}

/** A number that is not finite is a misreading, which would otherwise show only as a robot drives. */
export function expectFinite(result: unknown): void {
  for (const { node, key } of slotsIn(result)) {
    if (typeof node[key] === 'number' && !Number.isFinite(node[key]))
      expect.fail(`${key} is ${node[key]}`);
  }
}
