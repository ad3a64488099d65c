import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import { messageOf, Refusal } from '../../api/errors.ts';
import { imageFormat } from './map-image.ts';
import { parseYaml, TooInvolved } from './yaml-text.ts';

const MEGABYTE = 1024 * 1024;
const MAX_TEXT_MEGABYTES = 2;
const HEAD_BYTES = 32;
const PROBLEMS_SHOWN = 3;

export const badFile = (path: string, problem: string, cause?: unknown): Refusal =>
  new Refusal('invalid_file', `${basename(path)} ${problem}.`, { cause });

const unreadable =
  (path: string) =>
  (cause: unknown): never => {
    throw (cause as NodeJS.ErrnoException).code === 'ENOENT'
      ? new Refusal('not_found', `There is no file ${path}.`, { cause })
      : badFile(path, `cannot be read: ${messageOf(cause)}`, cause);
  };

/** A file's first bytes, which say what it is however large it is. */
export async function readHead(path: string): Promise<Buffer> {
  const facts = await stat(path).catch(unreadable(path));
  if (facts.isDirectory()) throw badFile(path, 'is a folder: give a file inside it');
  if (!facts.isFile()) throw badFile(path, 'is not an ordinary file');
  if (facts.size === 0) throw badFile(path, 'is empty');
  return buffer(createReadStream(path, { end: HEAD_BYTES })).catch(unreadable(path));
}

export async function readWhole(path: string, maxMegabytes: number): Promise<Buffer> {
  const { size } = await stat(path).catch(unreadable(path));
  if (size > maxMegabytes * MEGABYTE) {
    throw new Refusal('too_large', `${basename(path)} is over the limit of ${maxMegabytes} MB.`);
  }
  return readFile(path).catch(unreadable(path));
}

/** The top-level fields of a YAML or JSON file. */
export async function readFields(path: string): Promise<Record<string, unknown>> {
  const head = await readHead(path);
  if (imageFormat(head)) throw badFile(path, 'is an image: give the YAML file that names it');
  if (head.includes(0)) throw badFile(path, 'is not UTF-8 text');
  const text = new TextDecoder().decode(await readWhole(path, MAX_TEXT_MEGABYTES));
  let fields: unknown;
  try {
    fields = parseYaml(text);
  } catch (cause) {
    if (cause instanceof TooInvolved) throw badFile(path, cause.message);
    throw badFile(path, `is not valid YAML or JSON: ${messageOf(cause)}`, cause);
  }
  const named = z.looseObject({}).safeParse(fields);
  if (!named.success) throw badFile(path, 'is not a map or a world: it has no named fields');
  return named.data;
}

/** Validates part of a file, naming each bad field by where it is. */
export function checked<T>(schema: z.ZodType<T>, fields: unknown, path: string): T {
  const result = schema.safeParse(fields, {
    error: (issue) => (issue.input === undefined || issue.input === null ? 'missing' : undefined),
  });
  if (result.success) return result.data;
  const { issues } = result.error;
  const problems = issues
    .slice(0, PROBLEMS_SHOWN)
    .map((issue) => `${z.core.toDotPath(issue.path) || 'top level'}: ${issue.message}`);
  if (issues.length > PROBLEMS_SHOWN) problems.push(`and ${issues.length - PROBLEMS_SHOWN} more`);
  throw badFile(path, `cannot be used. ${problems.join('; ')}`);
}
