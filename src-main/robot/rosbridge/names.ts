import { posix } from 'node:path';
import type { Profile } from '../../api/profile.ts';

type Namespaced = Pick<Profile, 'namespace'>;

/** A profile's topic or action as the bridge names it. */
export const absolute = ({ namespace }: Namespaced, name: string): string =>
  posix.resolve('/', namespace, name);

/** A name as a profile should hold it, so that the profile suits the robot's siblings too. */
export function relative({ namespace }: Namespaced, name: string): string {
  const prefix = posix.join('/', namespace, '/');
  return name.startsWith(prefix) ? name.slice(prefix.length) : name;
}

/** The names that a profile's frame may have in TF, the likelier first. */
export function frameNames({ namespace }: Namespaced, frame: string): string[] {
  const bare = frame.replace(/^\//, '');
  return [...new Set([posix.join('/', namespace, bare).slice(1), bare])];
}

/** The names that match the first pattern that any of them does, shortest first. */
export function likeliest(names: readonly string[], patterns: readonly RegExp[]): string[] {
  const pattern = patterns.find((candidate) => names.some((name) => candidate.test(name)));
  return names
    .filter((name) => pattern?.test(name))
    .sort((a, b) => a.length - b.length || a.localeCompare(b));
}
