import { setTimeout as sleep } from 'node:timers/promises';
import { aborted } from 'node:util';
import { messageOf } from '../api/errors.ts';
import type { Robot as RobotRecord } from '../api/records.ts';
import { RosbridgeRobot } from './rosbridge/rosbridge-robot.ts';
import type { SafetyGate } from './safety-gate.ts';

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;
const FRESHNESS_CHECK_MS = 250;

export interface LinkListener {
  /** The link counts as online once this has resolved, and is made again if it rejects. */
  connected(robot: RosbridgeRobot): Promise<void>;
  changed(): void;
  moved(): void;
}

/** Keeps a robot connected, for as long as it is on the roster. */
export class Link {
  robot: RosbridgeRobot | null = null;
  state: RobotRecord['link'] = 'offline';
  /** Why it is offline. */
  fault = 'Connecting…';
  readonly #gate: SafetyGate;
  readonly #listener: LinkListener;
  readonly #closing = new AbortController();

  constructor(url: string, gate: SafetyGate, listener: LinkListener) {
    this.#gate = gate;
    this.#listener = listener;
    void this.#keepConnected(url);
  }

  close(): void {
    this.#closing.abort();
  }

  async #keepConnected(url: string): Promise<void> {
    const closing = this.#closing.signal;
    for (let delay = FIRST_RETRY_MS; !closing.aborted; delay = Math.min(2 * delay, LAST_RETRY_MS)) {
      const attempt = new AbortController();
      try {
        await this.#serve(
          url,
          AbortSignal.any([closing, attempt.signal]),
          () => (delay = FIRST_RETRY_MS),
        );
      } catch (error) {
        this.robot = null;
        this.#report('offline', messageOf(error));
      }
      attempt.abort();
      await sleep(delay, undefined, { signal: closing }).catch(() => undefined);
    }
  }

  /** Connects, and rejects with the cause when that fails or the connection ends. */
  async #serve(url: string, signal: AbortSignal, onOnline: () => void): Promise<never> {
    const robot = await RosbridgeRobot.connect(
      url,
      this.#gate,
      () => this.#listener.moved(),
      signal,
    );
    await this.#listener.connected(robot);
    if (this.#gate.stopped) robot.stop();
    this.robot = robot;
    onOnline();
    const check = (): void => this.#report(robot.linkIsFresh ? 'online' : 'stale', this.fault);
    const timer = setInterval(check, FRESHNESS_CHECK_MS);
    check();
    await aborted(robot.lost, this);
    clearInterval(timer);
    throw robot.lost.reason;
  }

  #report(state: RobotRecord['link'], fault: string): void {
    if (this.#closing.signal.aborted || (state === this.state && fault === this.fault)) return;
    this.state = state;
    this.fault = fault;
    this.#listener.changed();
  }
}
