import { mkdtemp, rm } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import type { Task } from '../../api/records.ts';
import type { Core } from '../../core/core.ts';
import type { Settings } from '../settings.ts';
import { Command } from './command.ts';
import { writeLauncher } from './launcher.ts';
import { serveTask } from './trial-console.ts';

/** For an agent that has stopped to print its last words, such as what it has spent. */
const SECONDS_TO_SIGN_OFF = 3;

export interface AgentFiles {
  /** Gets a data directory for as long as the agent runs. */
  scratch: string;
  runFolder: string;
  /** Within the run's folder. */
  log: string;
}

/** The user's command, at work on one task. */
export interface OutsideAgent {
  /** Throws if its turn has come and it is not there to take it. */
  checkPresent(): Promise<void>;
  dismiss(): Promise<void>;
}

export async function startAgent(
  core: Core,
  { id: taskId, goal }: Task,
  { agent, profile, prompts }: Settings,
  { scratch, runFolder, log }: AgentFiles,
): Promise<OutsideAgent> {
  // Not the memory's own directory, whose files would give back what an ablation took away.
  const directory = await mkdtemp(join(scratch, 'agent-'));
  const terms = { profile, instructions: prompts.navigator ?? '' };
  const stopServing = await serveTask(core, taskId, directory, terms);
  const close = () => stopServing().then(() => rm(directory, { recursive: true, force: true }));
  let command: Command;
  try {
    const PATH = [await writeLauncher(directory), process.env.PATH].filter(Boolean).join(delimiter);
    const env = { EVOLIFE_DATA: directory, EVOLIFE_GOAL: goal, PATH };
    command = await Command.start(agent!, env, join(runFolder, log));
  } catch (error) {
    await close();
    throw error;
  }

  return {
    async checkPresent() {
      const { ending } = command;
      if (ending === null) return;
      const { state } = await core.call('agent.observe', { taskId, waitSeconds: 0 });
      if (state !== 'your_turn') return;
      throw new Error(`The agent ${ending} before it called stop. Its output is in ${log}.`);
    },
    async dismiss() {
      const { status } = await core.call('tasks.get', { id: taskId });
      await command.end(status === 'cancelled' ? 0 : SECONDS_TO_SIGN_OFF).finally(close);
    },
  };
}
