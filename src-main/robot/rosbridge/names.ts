import { posix } from 'node:path';
import type { Profile } from '../../api/profile.ts';

type Namespaced = Pick<Profile, 'namespace'>;

/** A profile's topic or action as the bridge names it. */
export const absolute = ({ namespace }: Namespaced, name: string): string =>
  posix.resolve('/', namespace, name);

/** The names that a profile's frame may have in TF, the likelier first. */
export function frameNames({ namespace }: Namespaced, frame: string): string[] {
  const bare = frame.replace(/^\//, '');
  return [...new Set([posix.join('/', namespace, bare).slice(1), bare])];
}
