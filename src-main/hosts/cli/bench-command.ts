import { InvalidArgumentError, Option, type Command } from 'commander';
import { CONDITION_MEANINGS, SUITE_MEANINGS } from '../../bench/meanings.ts';
import { parseCount, parseSeed, parseShare, parseTimeout, parseTurn } from './arguments.ts';
import { addBenchResultCommands } from './bench-results.ts';
import type { BenchFlags } from './bench-settings.ts';
import { json } from './options.ts';
import { table } from './output.ts';

const listed = (meanings: Record<string, string>): string =>
  table(Object.entries(meanings).map((row) => ['', ...row])).join('\n');

const FURTHER_HELP = `
Suites:
${listed(SUITE_MEANINGS)}

Conditions:
${listed(CONDITION_MEANINGS)}

Examples:
  evolife bench --world house_*.json --suite instance --episodes 100 --out a
  evolife bench --model openai:MODEL --profile paper --conditions cold,first
  evolife bench --dataset R2R_VLNCE_v1-3/val_unseen --model openai:MODEL
  evolife bench --agent 'python agent.py' --jobs 4`;

function parseShard(text: string): BenchFlags['shard'] {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('Give I/N, with I from 1 to N, such as 2/8.');
}

export function addBenchCommand(program: Command): void {
  const bench = program
    .command('bench')
    .description('measure a Navigator on seeded episodes, in the simulator or in Habitat')
    .enablePositionalOptions()
    .optionsGroup('Episodes:')
    .option(
      '--world <files...>',
      'ROS maps, ProcTHOR houses, Open-RMF buildings or world files (default: the demo lab)',
    )
    .option('--level <name>', 'a level, if every world is a building that has it')
    .option('--suite <name>', 'one of those below (default: object)')
    .option(
      '--episodes <n>',
      'how many in all, dealt to the worlds in turn (default: 10, or of a data set 100, or 50 sequences)',
      parseTurn,
    )
    .option('--episode-ids <ids...>', 'these episodes instead, such as house_3-2,office-1')
    .option('--seed <n>', 'decides the episodes, the misses and the noise (default: 1)', parseSeed)
    .option('--conditions <names...>', 'any of those below (default: first,revisit)')
    .optionsGroup('A published data set, in Habitat:')
    .addOption(
      new Option('--dataset <paths...>', "a split's file or folder, in place of --world").conflicts(
        ['world', 'level', 'suite', 'poseDrift', 'depthNoise', 'jobs'],
      ),
    )
    .option(
      '--bridge <urls...>',
      'evolife-habitat, one for each episode at once (default: ws://127.0.0.1:9090)',
    )
    .option(
      '--benchmark <name>',
      'r2r, rxr, hm3d, ovon, vlln, coin, lhpr or goat (default: by its fields)',
    )
    .option('--language <tag>', "only RxR's instructions in this, such as en or hi-IN")
    .optionsGroup('Navigator and Guide:')
    .option(
      '--model <provider:name>',
      'the Navigator: openai, anthropic, google or openai-compatible, then the model (default: the built-in policy)',
    )
    .option('--model-url <url>', "its server's address, in place of the provider's own")
    .option('--prices <in,out[,cached]>', 'its prices for a million tokens')
    .option('--prompt <file>', 'its instructions, in place of ours')
    .option('--reasoning-effort <level>', 'none, minimal, low, medium, high, xhigh or max')
    .addOption(
      new Option(
        '--agent <command>',
        'an outside agent as the Navigator: a shell command, run for each goal, that drives with ' +
          '`evolife tool` or `evolife mcp`. It gets EVOLIFE_DATA and EVOLIFE_GOAL',
      ).conflicts('model'),
    )
    .addOption(
      new Option('--navigator <policy>', 'built-in, or random as a baseline').conflicts([
        'model',
        'agent',
      ]),
    )
    .option(
      '--profile <name>',
      "full, or paper for only what the paper's model had (default: full)",
    )
    .option('--guide-model <provider:name>', 'the Guide (default: a scripted one)')
    .option(
      '--guide-model-url <url>',
      "its server (default: the Navigator's, for the same provider)",
    )
    .option('--guide-prices <in,out[,cached]>', 'its prices for a million tokens')
    .option('--guide-prompt <file>', 'its instructions, in place of ours')
    .optionsGroup('Limits for each goal, and faults:')
    .option('--max-questions <n>', 'default: 10', parseCount(0, 1000))
    .option('--max-decisions <n>', 'default: 500', parseCount(1, 10_000))
    .option('--timeout <seconds>', 'default: 600, or 7200 with a model or an agent', parseTimeout)
    .option(
      '--miss-rate <share>',
      'detections that each frame leaves out (default: 0.1)',
      parseShare,
    )
    .option(
      '--pose-drift <share>',
      "error of a metre's odometry, such as 0.01 (default: 0)",
      parseShare,
    )
    .option(
      '--depth-noise <share>',
      'error of each depth reading, such as 0.01 (default: 0)',
      parseShare,
    )
    .optionsGroup('Running:')
    .option(
      '--out <dir>',
      "the run's folder; the same again resumes it (default: a new one in bench-runs)",
    )
    .option('--shard <i/n>', 'run only every nth episode, from the ith', parseShard)
    .option('--jobs <n>', 'episodes at once (default: one for each core)', parseCount(1, 256))
    .option('--keep-memories', "keep each trial's data directory, to open in the console")
    .addOption(json())
    .addHelpText('after', FURTHER_HELP)
    .action(async (flags: BenchFlags) => (await import('./bench.ts')).bench(flags));
  addBenchResultCommands(bench);
}
