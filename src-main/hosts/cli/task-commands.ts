import { InvalidArgumentError, Option, type Command } from 'commander';
import { numbersIn, parseCount } from './arguments.ts';
import { json, touchesMemory } from './options.ts';
import type { ExportOptions } from './task-export.ts';
import type { ListOptions } from './tasks.ts';

const STATUSES = 'queued running waiting paused interrupted succeeded failed cancelled'.split(' ');

function parseVideoSpeed(text: string): number {
  const [speed, ...more] = numbersIn(text) ?? [];
  if (speed !== undefined && speed >= 0.25 && speed <= 100 && more.length === 0) return speed;
  throw new InvalidArgumentError('Give a number from 0.25 to 100.');
}

export function addTaskCommands(program: Command): void {
  const tasks = program.command('tasks').description('list past tasks, and export their replays');
  const add = (name: string, description: string): Command =>
    touchesMemory(tasks.command(name)).description(description).addOption(json());

  add('list', 'list tasks, newest first')
    .argument('[text...]', 'a part of the goal')
    .option('--robot <name>', "only this robot's")
    .addOption(new Option('--status <status>', 'only those that stand so').choices(STATUSES))
    .option('--before <id>', 'only those older than this task')
    .option('--limit <n>', 'the most to list', parseCount(1, 1000), 20)
    .action(async (words: string[], options: ListOptions) =>
      (await import('./tasks.ts')).list(words.join(' '), options),
    );
  add('export', "write a task's replay as a video, or as MCAP for Foxglove and Lichtblick")
    .argument('<id>', "the task's id, such as T12")
    .argument('<file>', 'ending in .mp4 or .mcap')
    .option('--speed <x>', 'how much faster than life a video runs (default: 1)', parseVideoSpeed)
    .action(async (id: string, file: string, options: ExportOptions) =>
      (await import('./task-export.ts')).exportTask(id, file, options),
    );
}
