import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/files.ts';
import type { Ending, Running } from '../support/processes.ts';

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
