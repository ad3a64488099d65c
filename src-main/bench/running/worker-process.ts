import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { timedOut } from './attempt.ts';
import { errandIn, type Job } from './conditions.ts';
import type { WorkerReply } from './worker.ts';

const ENTRY = new URL(
  import.meta.url.endsWith('.ts') ? 'src-main/bench/running/worker.ts' : 'out/main/bench-worker.js',
  import.meta.resolve('evolife-console/package.json'),
);
/** Past its goals' own time limits, a process that has not answered is stuck. */
const GRACE_SECONDS = 60;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs jobs in a process of their own, so that a crash or a hang fails one and no more. */
export class WorkerProcess {
  #child: ChildProcess | undefined;

  /** Rejects only if `signal` aborts. */
  async run(job: Job, signal: AbortSignal): Promise<WorkerReply> {
    signal.throwIfAborted();
    if (!this.#child?.connected) {
      this.#child = fork(ENTRY, {
        // Depth images are garbage within a tick, and a larger nursery lets them die young.
        execArgv: [...process.execArgv, '--min-semi-space-size=32'],
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
        // Out of Ctrl-C's reach, or an interrupted episode could be recorded as a crash.
        detached: true,
      });
    }
    const child = this.#child;
    const seconds = errandIn(job.condition, job.episode).length * job.settings.timeoutSeconds;
    const stuck = AbortSignal.timeout(
      Math.min(LONGEST_TIMER_MS, Math.ceil(seconds + GRACE_SECONDS) * 1000),
    );
    const finished = new AbortController();
    const waiting = { signal: AbortSignal.any([signal, stuck, finished.signal]) };
    try {
      child.send(job);
      return await Promise.race([
        once(child, 'message', waiting).then(([reply]) => reply as WorkerReply),
        once(child, 'exit', waiting).then(([code, killedBy]) => ({
          error: `Its process crashed (${String(killedBy ?? code)}).`,
        })),
      ]);
    } catch {
      await this.close();
      signal.throwIfAborted();
      return {
        error: stuck.aborted ? timedOut(job.settings) : 'Its process could not be reached.',
      };
    } finally {
      finished.abort();
    }
  }

  async close(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.kill('SIGKILL')) await once(child, 'exit');
  }
}
