const BAR = 24;
/** A log gets a line for each twentieth of the work, and no more. */
const LOGGED_STEPS = 20;

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** On stderr: one line that is redrawn in a terminal, or a few in a log. */
export class ProgressBar {
  #began: { at: number; done: number } | undefined;
  #logged = -1;

  show(done: number, all: number, note: string): void {
    const began = (this.#began ??= { at: performance.now(), done });
    const pace = (performance.now() - began.at) / 1000 / (done - began.done);
    const left =
      done > began.done && done < all ? `, about ${duration(pace * (all - done))} left` : '';
    const share = all === 0 ? 1 : done / all;
    const filled = Math.round(BAR * share);
    const line = `[${'#'.repeat(filled)}${'-'.repeat(BAR - filled)}] ${done}/${all} ${note}${left}`;
    const step = Math.floor(LOGGED_STEPS * share);
    if (process.stderr.isTTY) {
      process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
    } else if (step > this.#logged) {
      console.error(line);
    }
    this.#logged = step;
  }

  end(): void {
    if (process.stderr.isTTY && this.#began) process.stderr.write('\n');
  }
}
