import { setTimeout as sleep } from 'node:timers/promises';
import { now, type Watched } from './watching.ts';

export const TARGET_MS = 50;

/** Presses Stop, and times each press until its frame is handed to the last robot's socket. */
export class StopButton {
  readonly #console: Watched;
  readonly #presses: { at: number; urls: string[] }[] = [];

  constructor(watched: Watched) {
    this.#console = watched;
  }

  /** For one robot or, with no id, for all. It is released again. */
  async press(urls: string[], robotId?: string): Promise<void> {
    this.#presses.push({ at: now(), urls });
    await this.#console.call('robots.stop', { robotId });
    await this.#console.call('robots.release', { robotId });
  }

  /**
   * Presses for one robot until `work` is done. No press waits for the one before, or a console
   * that was held up for long would be caught at it only once.
   */
  async keepPressing<T>(url: string, robotId: string, work: Promise<T>): Promise<T> {
    const pressed: Promise<void>[] = [];
    const done = work.then(
      () => true,
      () => true,
    );
    // At uneven times, so that the presses do not fall in step with anything.
    do pressed.push(this.press([url], robotId));
    while (!(await Promise.race([done, sleep(20 + ((pressed.length * 37) % 41), false)])));
    await Promise.all(pressed);
    return work;
  }

  /** Of the presses since it was last asked. Frames are noted only once it has been asked. */
  async delays(): Promise<{ ms: number; robots: number }[]> {
    const { halts } = await this.#console.read({ halts: true });
    return this.#presses.splice(0).map(({ at, urls }) => {
      const frameTo = (url: string) =>
        halts.find((halt) => halt.at >= at && halt.port === new URL(url).port)?.at ?? Infinity;
      return { ms: Math.max(...urls.map(frameTo)) - at, robots: urls.length };
    });
  }

  /** The milliseconds of five seconds of presses for one robot. */
  async baseline(url: string, robotId: string): Promise<number[]> {
    await this.delays();
    await this.keepPressing(url, robotId, sleep(5000));
    return (await this.delays()).map(({ ms }) => ms);
  }
}
