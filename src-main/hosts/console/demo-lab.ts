import { fork, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { Refusal } from '../../api/errors.ts';
import { CLI_ENTRY } from '../package-files.ts';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;

/** The demo's simulator, in a process of its own. Emits its new address after each restart. */
export class DemoLab extends EventEmitter<{ ready: [url: string] }> {
  readonly #speed: number;
  #child: ChildProcess | undefined;
  #retry: NodeJS.Timeout | undefined;

  constructor(speed: number) {
    super();
    this.#speed = speed;
  }

  /** Resolves to the simulator's address. */
  async start(): Promise<string> {
    const child = fork(CLI_ENTRY, ['sim', '--port', '0', '--speed', String(this.#speed)], {
      execArgv: [],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      // Out of Ctrl-C's reach, so that the robot is still there when the closing core halts it.
      detached: true,
    });
    this.#child = child;
    for await (const url of createInterface(child.stdout!)) {
      child.once('exit', () => this.#restartAfter(FIRST_RETRY_MS));
      return url;
    }
    throw new Refusal('unavailable', "The demo's simulator did not start.");
  }

  async close(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    clearTimeout(this.#retry);
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }

  #restartAfter(delay: number): void {
    if (!this.#child) return;
    console.error("The demo's simulator stopped. Starting it again.");
    this.#retry = setTimeout(() => {
      this.start().then(
        (url) => this.emit('ready', url),
        () => this.#restartAfter(Math.min(2 * delay, LAST_RETRY_MS)),
      );
    }, delay);
  }
}
