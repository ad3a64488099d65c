import { spawn, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { SMALL_YOUNG_HEAP } from '../../../bin/heap.js';
import { Refusal } from '../../api/errors.ts';
import { dataDirectory, type DataOptions } from '../console/data-directory.ts';
import { runningConsole } from '../console/running.ts';
import { CLI_ENTRY } from '../package-files.ts';
import { toArguments } from './launch.ts';

const KEPT_LOG_CHARACTERS = 1000;
/** Longer than the limit that a console sets itself, which a frozen one would not keep. */
const CLOSING_LIMIT_MS = 20_000;

/** An `evolife serve` that the desktop app runs when nobody else does. It ends with the app. */
export class OwnConsole extends EventEmitter<{ crashed: [] }> {
  readonly #node: string;
  readonly #memory: DataOptions;
  #child: ChildProcess | undefined;
  #starting: Promise<void> | undefined;

  constructor(node: string, { data, demo }: DataOptions) {
    super();
    this.#node = node;
    this.#memory = { data, demo };
  }

  get isRunning(): boolean {
    return this.#child !== undefined;
  }

  /** Resolves once a console is running, whoever started it. Rejects with the console's reason. */
  ensure(): Promise<void> {
    return (this.#starting ??= this.#ensure().finally(() => (this.#starting = undefined)));
  }

  async close(): Promise<void> {
    await this.#starting?.catch(() => undefined);
    const child = this.#child;
    this.#child = undefined;
    if (!child) return;
    // As if this process had died, which a console takes as a request to close.
    if (child.connected) child.disconnect();
    await once(child, 'exit', { signal: AbortSignal.timeout(CLOSING_LIMIT_MS) }).catch(() =>
      child.kill('SIGKILL'),
    );
  }

  async #ensure(): Promise<void> {
    const directory = dataDirectory(this.#memory);
    if (this.#child || (await runningConsole(directory))) return;
    try {
      await this.#start();
    } catch (error) {
      // Another may have won the race for the directory.
      if (!(await runningConsole(directory))) throw error;
    }
  }

  async #start(): Promise<void> {
    const args = [SMALL_YOUNG_HEAP, CLI_ENTRY, 'serve', ...toArguments(this.#memory)];
    const child = spawn(this.#node, args, {
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      // So that it outlives a crash of ours, or Ctrl-C, for long enough to halt the robots.
      detached: true,
      windowsHide: true,
    });
    let log = '';
    child.stderr!.setEncoding('utf8').on('data', (text: string) => {
      log = (log + text).slice(-KEPT_LOG_CHARACTERS);
      console.error(text.trimEnd());
    });
    const isReady = await Promise.race([
      once(child.stdout!, 'data').then(() => true),
      once(child, 'close').then(() => false),
    ]);
    if (!isReady) {
      const reason = log.replace(/^error: /m, '').trim() || 'It ended without saying why.';
      throw new Refusal('unavailable', reason);
    }

    this.#child = child;
    child.once('exit', (code) => {
      if (this.#child !== child) return;
      this.#child = undefined;
      if (code !== 0) this.emit('crashed');
    });
  }
}
