import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { robotFor } from './plan.ts';
import { Breach, soak } from './soak.ts';

function amount(text: string, pattern = /^\d+(\.\d+)?$/): number {
  if (pattern.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a number, and not negative.');
}

const { seed, minutes } = new Command('npm run soak --')
  .description('Kills and freezes the parts of a simulated lab in the middle of its tasks.')
  .option('--seed <N>', 'decides the robot and the faults', (text) => amount(text, /^\d+$/), 1)
  .option('--minutes <M>', 'how long to go on for', (text) => amount(text), 10)
  .parse()
  .opts();

const folder = mkdtempSync(join(tmpdir(), 'evolife-soak-'));
console.error(`Seed ${seed}: a ${robotFor(seed)} robot, with its data and log in ${folder}.`);
try {
  console.log(JSON.stringify(await soak({ folder, seed, minutes, say: console.error }), null, 2));
  rmSync(folder, { recursive: true });
} catch (error) {
  console.error(error instanceof Breach ? error.message : error);
  process.exitCode = 1;
}
