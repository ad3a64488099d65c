import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** All that a data directory's log holds, oldest first. */
export function logText(data: string): string {
  const folder = join(data, 'logs');
  const age = (name: string) => Number(/\d+/.exec(name) ?? 0);
  return readdirSync(folder)
    .sort((a, b) => age(b) - age(a))
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('');
}

export const logEntries = (data: string) =>
  logText(data)
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
