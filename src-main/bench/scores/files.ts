import { mkdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { messageOf, Refusal } from '../../api/errors.ts';
import { reportOf } from '../report/html.ts';
import { RunHeader, type Run } from '../trial.ts';
import { resultsOf, runOf, type Results } from './results.ts';

export const RESULTS_FILE = 'results.json';
export const REPORT_FILE = 'report.html';

const Marked = RunHeader.pick({ format: true });

/** A reader finds the old file or the new one, never part of either. */
async function replaceFile(folder: string, name: string, text: string): Promise<string> {
  const path = join(folder, name);
  const draft = `${path}.${process.pid}.part`;
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(draft, text, { flush: true });
    await rename(draft, path);
    return path;
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw new Refusal('storage', `Cannot write ${path}: ${messageOf(cause)}.`, { cause });
  }
}

/** Returns the report's path. */
const writeReport = async (folder: string, results: Results): Promise<string> =>
  replaceFile(folder, REPORT_FILE, await reportOf(results));

export async function writeResults(folder: string, run: Run): Promise<Results> {
  const results = resultsOf(run);
  await replaceFile(folder, RESULTS_FILE, `${JSON.stringify(results)}\n`);
  await writeReport(folder, results);
  return results;
}

/** The results file that a path means: itself, or the one in a run's folder. */
async function resultsFileAt(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found) throw new Refusal('not_found', `There is no run at ${path}.`);
  if (!found.isDirectory()) return path;
  const file = join(path, RESULTS_FILE);
  if (await stat(file).catch(() => undefined)) return file;
  throw new Refusal(
    'not_found',
    `${path} has no ${RESULTS_FILE}. If its run was interrupted, finish it first.`,
  );
}

/** From a run's folder or its results file. */
export async function readRun(path: string): Promise<Run> {
  const file = await resultsFileAt(path);
  const refusal = (why: string, cause?: unknown) =>
    new Refusal('invalid_file', `${file} ${why}.`, { cause });
  const text = await readFile(file, 'utf8').catch((cause: unknown) => {
    throw refusal(`cannot be read: ${messageOf(cause)}`, cause);
  });
  let stored: unknown;
  try {
    stored = JSON.parse(text);
  } catch (cause) {
    throw refusal('is not JSON, or is cut short', cause);
  }
  if (!Marked.safeParse(stored).success) {
    throw refusal(`does not hold benchmark results in the format ${Marked.shape.format.value}`);
  }
  try {
    return runOf(stored);
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    throw refusal(`is not a whole ${RESULTS_FILE}: ${cause.message}`, cause);
  }
}

/** The scores in the file are not trusted, but worked out again. */
export const readResults = async (path: string): Promise<Results> => resultsOf(await readRun(path));

/** Writes the report beside the results, and returns its path. */
export async function rewriteReport(path: string): Promise<string> {
  const file = await resultsFileAt(path);
  return writeReport(dirname(file), await readResults(file));
}
