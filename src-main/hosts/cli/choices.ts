import { Refusal } from '../../api/errors.ts';

const tidy = (name: string): string => name.trim().toLowerCase().replaceAll('_', '-');

export function oneOf<Name extends string>(flag: string, names: readonly Name[], given?: string) {
  if (given === undefined) return undefined;
  const found = names.find((name) => name === tidy(given));
  if (found) return found;
  throw new Refusal('invalid_input', `${flag} takes one of ${names.join(', ')}.`);
}

export function someOf<Name extends string>(flag: string, names: readonly Name[], list?: string) {
  if (list === undefined) return undefined;
  const wanted = new Set(list.split(',').map(tidy));
  const found = names.filter((name) => wanted.has(name));
  if (found.length === wanted.size) return found;
  throw new Refusal('invalid_input', `${flag} takes some of ${names.join(',')}.`);
}
