import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { messageOf, Refusal } from '../../api/errors.ts';

const MEGABYTE = 1024 * 1024;
const PROBLEMS_SHOWN = 3;

export const badFile = (path: string, problem: string, cause?: unknown): Refusal =>
  new Refusal('invalid_file', `${basename(path)} ${problem}.`, { cause });

export async function readInputFile(path: string, maxMegabytes: number): Promise<Buffer> {
  const unreadable = (cause: unknown): never => {
    throw (cause as NodeJS.ErrnoException).code === 'ENOENT'
      ? new Refusal('not_found', `There is no file ${path}.`, { cause })
      : badFile(path, `cannot be read: ${messageOf(cause)}`, cause);
  };
  const facts = await stat(path).catch(unreadable);
  if (facts.isDirectory()) throw badFile(path, 'is a folder: give a file inside it');
  if (!facts.isFile()) throw badFile(path, 'is not an ordinary file');
  if (facts.size === 0) throw badFile(path, 'is empty');
  if (facts.size > maxMegabytes * MEGABYTE) {
    throw new Refusal('too_large', `${basename(path)} is over the limit of ${maxMegabytes} MB.`);
  }
  return readFile(path).catch(unreadable);
}

/** The top-level fields of a YAML or JSON file. */
export async function readFields(path: string): Promise<Record<string, unknown>> {
  const text = new TextDecoder().decode(await readInputFile(path, 2));
  let fields: unknown;
  try {
    fields = parse(text, { logLevel: 'error', merge: true });
  } catch (cause) {
    throw badFile(path, `is not valid YAML or JSON: ${messageOf(cause).split(':\n')[0]!}`, cause);
  }
  return checked(z.looseObject({}), fields, path);
}

/** Validates part of a file, naming each bad field by where it is. */
export function checked<T>(schema: z.ZodType<T>, fields: unknown, path: string): T {
  const result = schema.safeParse(fields, {
    error: (issue) => (issue.input === undefined ? 'missing' : undefined),
  });
  if (result.success) return result.data;
  const { issues } = result.error;
  const problems = issues
    .slice(0, PROBLEMS_SHOWN)
    .map((issue) => `${z.core.toDotPath(issue.path) || 'top level'}: ${issue.message}`);
  if (issues.length > PROBLEMS_SHOWN) problems.push(`and ${issues.length - PROBLEMS_SHOWN} more`);
  throw badFile(path, `cannot be used. ${problems.join('; ')}`);
}
