import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../../src-main/api/methods.ts';
import { clientOf } from '../../src-main/hosts/server/client.ts';

// These run the built command, as users do: `npm run build` first. Nothing here needs Vitest.

export const LAUNCHER = join(import.meta.dirname, '../../bin/evolife.js');

/** Tests start hundreds of commands, which is quicker once their code has been compiled. */
export const COMPILED = {
  NODE_COMPILE_CACHE: join(import.meta.dirname, '../../node_modules/.cache/node'),
};

export interface Options {
  /** The program and its first arguments, in place of this checkout's launcher. */
  command?: string[];
  env?: NodeJS.ProcessEnv;
  cwd?: string;
}

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Resolves once the process, and every child that shares its output, has gone. */
  ended: Promise<Ending>;
  /** Resolves when the stream has shown the pattern. Rejects if the process ends first. */
  printed(stream: 'stdout' | 'stderr', pattern: RegExp): Promise<string>;
  /** Kills the process, as a power cut would unless a signal is given. Safe to repeat. */
  kill(signal?: NodeJS.Signals): Promise<Ending>;
}

/** Starts `evolife ARGS`, with no display. */
export function start(args: string[], options: Options = {}): Running {
  const [program, ...first] = options.command ?? [process.execPath, LAUNCHER];
  const own = { DISPLAY: '', WAYLAND_DISPLAY: '', EVOLIFE_TOKEN: '', EVOLIFE_DATA: '' };
  const child = spawn(program!, [...first, ...args], {
    cwd: options.cwd,
    env: { ...process.env, ...COMPILED, ...own, ...options.env },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => (output[stream] += text));
  }
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  const killChild = () => child.kill('SIGKILL');
  process.once('exit', killChild);
  child.once('close', () => process.off('exit', killChild));

  return {
    child,
    ended,
    async printed(stream, pattern) {
      for (let over = false; ;) {
        const match = pattern.exec(output[stream]);
        if (match) return match[0];
        if (over) throw new Error(`evolife ended without printing ${pattern}:\n${output.stderr}`);
        const more = once(child[stream], 'data');
        over = await Promise.race([more.then(() => false), ended.then(() => true)]);
      }
    },
    kill(signal = 'SIGKILL') {
      child.kill(signal);
      return ended;
    },
  };
}

/** Runs `evolife ARGS` to its end, with `input` and then nothing on stdin. */
export function evolife(args: string[], options: Options & { input?: string } = {}) {
  const { child, ended } = start(args, options);
  child.stdin.end(options.input);
  return ended;
}

async function startListening(command: string, args: string[], options?: Options) {
  const running = start([command, '--port', '0', ...args], options);
  return { ...running, url: await running.printed('stdout', /^.*(?=\n)/) };
}

/** Starts `evolife sim` on a free port. `url` is its ws:// address. */
export const startSim = (args: string[] = [], options?: Options) =>
  startListening('sim', args, options);

/** Starts `evolife serve` on a free port. `url` is the page's address, token included. */
export async function startServe(args: string[], options?: Options) {
  const running = await startListening('serve', args, options);
  const { origin, port, hash } = new URL(running.url);
  const token = new URLSearchParams(hash.slice(1)).get('token')!;
  const call: Call = clientOf({ port: Number(port), token }).call;
  return { ...running, origin, token, call };
}

/** Asks again and again until there is an answer, and returns it. */
export async function until<T>(ask: () => Promise<T | false | null | undefined>): Promise<T> {
  for (;;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(50);
  }
}
