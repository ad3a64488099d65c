import { fork, type ChildProcess } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { Refusal } from '../../api/errors.ts';
import { log } from '../../log/log.ts';
import { CLI_ENTRY } from '../package-files.ts';

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 30_000;

/** The demo's simulator, in a process of its own. Emits its new addresses after each restart. */
export class DemoLab extends EventEmitter<{ ready: [urls: string[]] }> {
  readonly #robots: number;
  readonly #speed: number;
  #child: ChildProcess | undefined;
  #retry: NodeJS.Timeout | undefined;

  constructor(robots: number, speed: number) {
    super();
    this.#robots = robots;
    this.#speed = speed;
  }

  /** Resolves to each robot's address. */
  async start(): Promise<string[]> {
    const options = [`--robots=${this.#robots}`, `--speed=${this.#speed}`, '--port=0'];
    const child = fork(CLI_ENTRY, ['sim', ...options], {
      execArgv: [],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      // Out of Ctrl-C's reach, so that the robot is still there when the closing core halts it.
      detached: true,
    });
    this.#child = child;
    const urls: string[] = [];
    for await (const url of createInterface(child.stdout!)) {
      if (urls.push(url) < this.#robots) continue;
      child.once('exit', () => this.#restartAfter(FIRST_RETRY_MS));
      return urls;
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
    log.warning("The demo's simulator stopped. Starting it again.");
    this.#retry = setTimeout(() => {
      this.start().then(
        (urls) => this.emit('ready', urls),
        () => this.#restartAfter(Math.min(2 * delay, LAST_RETRY_MS)),
      );
    }, delay);
  }
}
