import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { SMALL_YOUNG_HEAP } from '../bin/heap.js';
import { isMet, type Figure, type Options } from './figure.ts';
import { tableOf } from './table.ts';

const ROWS = [
  'decision',
  'stop',
  'map-intake',
  'large-floor',
  'question',
  'search',
  'start',
  'panning',
  'planning',
  'endurance',
  'capacity',
];

function parseMinutes(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

const { json, only, ...options } = new Command('npm run perf --')
  .description('Measures the console against its targets. docs/performance.md has the methods.')
  .option('--json', 'print the result as JSON')
  .addOption(
    new Option('--only <rows...>', 'measure only these').choices(ROWS).default(ROWS, 'all'),
  )
  .option('--minutes <n>', 'how long endurance keeps 8 robots at work', parseMinutes, 2)
  .parse()
  .opts<Options & { json?: true; only: string[] }>();

/** In a process of its own, so that no row inherits another's heap or compiled code. */
async function run(row: string): Promise<{ figures: Figure[] } | { failure: string }> {
  const child = fork(new URL('run-row.ts', import.meta.url), [row, JSON.stringify(options)], {
    execArgv: [SMALL_YOUNG_HEAP],
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  let outcome = { failure: 'Its process ended early.' } as Awaited<ReturnType<typeof run>>;
  child.on('message', (message) => (outcome = message as typeof outcome));
  await once(child, 'close');
  return outcome;
}

const machine = {
  processor: cpus()[0]?.model.trim(),
  cores: availableParallelism(),
  gigabytes: Math.round(totalmem() / 2 ** 30),
  system: process.platform,
  node: process.version,
};
const figures: (Figure & { row: string; met: boolean | null })[] = [];
const notMeasured: { row: string; why: string }[] = [];
for (const row of only) {
  console.error(`Measuring ${row}…`);
  const outcome = await run(row);
  if ('failure' in outcome) notMeasured.push({ row, why: outcome.failure });
  else figures.push(...outcome.figures.map((figure) => ({ row, ...figure, met: isMet(figure) })));
}

if (json) {
  console.log(JSON.stringify({ machine, figures, notMeasured }, null, 2));
} else {
  console.log(`${machine.cores} cores of ${machine.processor}, Node ${machine.node}\n`);
  console.log(tableOf(figures));
  for (const { row, why } of notMeasured) console.log(`\n${row} was not measured. ${why}`);
}
// A miss is a result. A row that could not be measured is not.
process.exitCode = notMeasured.length > 0 ? 1 : 0;
