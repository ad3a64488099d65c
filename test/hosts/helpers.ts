import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import { startServe, until, type Ending, type Running } from '../support/processes.ts';

/** Ties a process's life to the running test's. */
export function forThisTest<T extends Running>(running: T): T {
  onTestFinished(async () => void (await running.kill()));
  return running;
}

/** A refusal is one line that names the cause: no stack, no result, and a failing status. */
export function expectRefusal({ code, stdout, stderr }: Ending, cause: RegExp | string): void {
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^error: .*\n$/);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
}

/** A ROS map of an empty room, in cells of 10 cm, inside a wall one cell thick. */
export function roomMap(width = 60): string {
  const folder = scratchFolder();
  const height = 40;
  const pixels = Buffer.alloc(width * height);
  for (let row = 1; row < height - 1; row++) {
    pixels.fill(254, row * width + 1, (row + 1) * width - 1);
  }
  const header = Buffer.from(`P5\n${width} ${height}\n255\n`);
  writeFileSync(join(folder, 'room.pgm'), Buffer.concat([header, pixels]));
  const file = join(folder, 'room.yaml');
  const thresholds = { negate: 0, occupied_thresh: 0.65, free_thresh: 0.196 };
  const yaml = { image: 'room.pgm', resolution: 0.1, origin: [-3, -2, 0], ...thresholds };
  writeFileSync(file, JSON.stringify(yaml));
  return file;
}

/** Runs the demo for the length of a test. `data` are the flags that lead other commands to it. */
export async function demoConsole(speed: number, folder = scratchFolder()) {
  const data = ['--demo', '--data', folder];
  const running = forThisTest(await startServe([...data, '--speed', String(speed)]));
  const decisions = (id = 'T1') => running.call('tasks.decisions', { id });
  return {
    ...running,
    folder,
    data,
    decisions,
    underWay: () => until(async () => (await decisions()).at(-1)?.feedback === null),
    finished: () => until(async () => (await decisions()).at(-1)?.feedback),
    question: () => until(async () => (await running.call('help.list', {}))[0]),
  };
}

/** Five turns on the spot: safe anywhere, and long enough to be interrupted. */
export const SPIN = { direction: 'left', repeat: 120 };

export async function photoFile(): Promise<string> {
  const file = join(scratchFolder(), 'a chair.png');
  await sharp({ create: { width: 64, height: 48, channels: 3, background: 'red' } }).toFile(file);
  return file;
}
