import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '../../hosts/error-code.ts';

const SECONDS_TO_TIDY_UP = 1;

/**
 * Runs "$1" beside a watcher, which ends their process group once descriptor 3 is closed. That
 * happens however this process dies, so that no agent is left running up a bill.
 */
const WATCHED = `(trap '' TERM; read -r _ <&3; kill -s TERM 0; sleep ${SECONDS_TO_TIDY_UP}; kill -s KILL 0) &
exec /bin/sh -c "$1" 3<&-`;

/** A user's shell command, with all that it starts. */
export class Command {
  readonly #child: ChildProcess;

  static async start(line: string, env: NodeJS.ProcessEnv, logFile: string): Promise<Command> {
    mkdirSync(dirname(logFile), { recursive: true });
    const log = openSync(logFile, 'w');
    const child = spawn('/bin/sh', ['-c', WATCHED, 'sh', line], {
      env: { ...process.env, ...env },
      stdio: ['ignore', log, log, 'pipe'],
      detached: true,
    });
    closeSync(log);
    await once(child, 'spawn');
    return new Command(child);
  }

  private constructor(child: ChildProcess) {
    this.#child = child;
  }

  /** How it ended, in words; null while it runs. */
  get ending(): string | null {
    const { exitCode, signalCode } = this.#child;
    if (signalCode) return `was killed by ${signalCode}`;
    return exitCode === null ? null : `exited with status ${exitCode}`;
  }

  /** Gives it some seconds to finish by itself, then asks it to, and then kills it. */
  async end(seconds: number): Promise<void> {
    await this.#exitWithin(seconds);
    this.#signal('SIGTERM');
    await this.#exitWithin(SECONDS_TO_TIDY_UP);
    this.#signal('SIGKILL');
    this.#child.stdio[3]?.destroy();
  }

  async #exitWithin(seconds: number): Promise<void> {
    if (this.ending !== null) return;
    await Promise.race([once(this.#child, 'exit'), sleep(seconds * 1000, null, { ref: false })]);
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      process.kill(-this.#child.pid!, signal);
    } catch (error) {
      if (!hasCode(error, 'ESRCH')) throw error;
    }
  }
}
