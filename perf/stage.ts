import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { constants, setPriority, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { SMALL_YOUNG_HEAP } from '../bin/heap.js';
import { clientOf, type Client } from '../src-main/hosts/server/client.ts';

// The real parts that a row measures on. All of them end with the row's process.

const CLI = join(import.meta.dirname, '../out/main/cli.js');

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'evolife-perf-'));
  // Last, once whatever writes there has been ended.
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** A path in the sample data beside the checkout. */
export function sample(path: string): string {
  const file = join(import.meta.dirname, '../../shared/data', path);
  if (!existsSync(file)) throw new Error(`It needs ../shared/data/${path}, which is not here.`);
  return file;
}

/** Starts Node, and waits for so many lines of its output. */
export async function startNode(
  args: string[],
  count: number,
): Promise<{ child: ChildProcess; lines: string[] }> {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  process.prependListener('exit', () => child.kill('SIGKILL'));
  const lines: string[] = [];
  for await (const line of createInterface(child.stdout!)) {
    if (lines.push(line) === count) return { child, lines };
  }
  throw new Error(`${args.join(' ')} ended before it was ready.`);
}

/** So that a simulator's cost stays out of the console's figures. On Linux each thread has a priority of its own. */
export function putLast({ pid }: ChildProcess): void {
  const threads =
    process.platform === 'linux' ? readdirSync(`/proc/${pid}/task`).map(Number) : [pid!];
  for (const thread of threads) setPriority(thread, constants.priority.PRIORITY_LOW);
}

export async function end(child: ChildProcess): Promise<void> {
  if (child.kill('SIGTERM')) await once(child, 'exit');
}

export interface Served extends Client {
  /** Of the page, with its token. */
  url: string;
  child: ChildProcess;
}

/** The built `evolife serve`, with the launcher's heap. `nodeArgs` may load a probe into it. */
export async function serve(data = scratchFolder(), nodeArgs: string[] = []): Promise<Served> {
  const { child, lines } = await startNode(
    [SMALL_YOUNG_HEAP, ...nodeArgs, CLI, 'serve', '--port', '0', '--data', data],
    1,
  );
  const { port, hash, href } = new URL(lines[0]!);
  const token = new URLSearchParams(hash.slice(1)).get('token')!;
  return { ...clientOf({ port: Number(port), token }), url: href, child };
}

/** The built `evolife sim`. */
export async function simulate(
  robots: number,
  args: string[] = [],
): Promise<{ child: ChildProcess; urls: string[] }> {
  const { child, lines } = await startNode(
    [CLI, 'sim', '--port', '0', '--robots', String(robots), ...args],
    robots,
  );
  putLast(child);
  return { child, urls: lines };
}

/** A page of 1280 × 720 in the Chromium on PATH, or else in Playwright's own. */
export async function newPage(): Promise<Page> {
  const executablePath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find((file) => existsSync(file));
  const browser = await chromium.launch({ executablePath });
  return browser.newPage({ viewport: { width: 1280, height: 720 } });
}

export async function until<T>(
  what: string,
  ask: () => Promise<T | false | undefined>,
  seconds = 120,
): Promise<T> {
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(50);
  }
  throw new Error(`It waited ${seconds} s for ${what}.`);
}

/** Adds robots, and returns their ids once all are localised. */
export async function addRobots({ call }: Pick<Client, 'call'>, urls: string[]): Promise<string[]> {
  const ids: string[] = [];
  for (const url of urls)
    ids.push((await call('robots.add', { name: `Robot ${new URL(url).port}`, url })).id);
  await until('the robots to be localised', async () =>
    (await call('robots.list', {})).every(({ link, localised }) => link === 'online' && localised),
  );
  return ids;
}
