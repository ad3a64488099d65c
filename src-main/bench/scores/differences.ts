import { isDeepStrictEqual } from 'node:util';
import type { RunHeader } from '../trial.ts';

export interface Difference {
  /** Such as `seed`, `model.name`, `version` or `worlds.office`. */
  setting: string;
  /** Null where a run has no such thing. */
  a: unknown;
  b: unknown;
}

const isRecord = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function between(a: unknown, b: unknown, path: string[]): Difference[] {
  if (!isRecord(a) || !isRecord(b)) {
    return isDeepStrictEqual(a, b) ? [] : [{ setting: path.join('.'), a, b }];
  }
  const [ofA, ofB] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  return [...new Set([...ofA.keys(), ...ofB.keys()])].flatMap((key) =>
    between(ofA.get(key) ?? null, ofB.get(key) ?? null, [...path, key]),
  );
}

const setupOf = ({ version, settings, worlds }: RunHeader) => ({
  version,
  ...settings,
  worlds: Object.fromEntries(worlds.map(({ name, sha256 }) => [name, sha256])),
});

/** How two runs differ in version, settings and worlds. */
export const differencesBetween = (a: RunHeader, b: RunHeader): Difference[] =>
  between(setupOf(a), setupOf(b), []);
