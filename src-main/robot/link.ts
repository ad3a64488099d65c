import { setTimeout as sleep } from 'node:timers/promises';
import { aborted } from 'node:util';
import { messageOf } from '../api/errors.ts';
import type { Robot as RobotRecord } from '../api/records.ts';
import { onBeat } from './beat.ts';
import { RobotFault } from './robot.ts';
import { RosbridgeRobot, type Tether } from './rosbridge/rosbridge-robot.ts';

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 2000;
const CHECK_EVERY_MS = 250;
/** After this many stale checks in a row the link is made again, and with it every subscription. */
const STALE_CHECKS = 32;

const REDISCOVER_MS = 5000;

export interface LinkListener {
  /** Whether the link could be made again without disturbing anything. */
  isIdle(): boolean;
  /** The link counts as online once this has resolved, and is made again if it rejects. */
  connected(robot: RosbridgeRobot): Promise<void>;
  /** The link's state, or anything else that is checked a few times a second, may have changed. */
  checked(): void;
}

/** Keeps a robot connected, for as long as it is on the roster. */
export class Link {
  /** Set from the moment that it can be stopped, which may be well before it is online. */
  robot: RosbridgeRobot | null = null;
  state: RobotRecord['link'] = 'offline';
  /** Why it is offline. */
  fault = 'Connecting…';
  #owesZero = false;
  readonly #tether: Tether;
  readonly #listener: LinkListener;
  readonly #closing = new AbortController();

  constructor(tether: Tether, listener: LinkListener) {
    this.#tether = tether;
    this.#listener = listener;
    void this.#keepConnected();
  }

  close(): void {
    this.#closing.abort();
  }

  async #keepConnected(): Promise<void> {
    const closing = this.#closing.signal;
    for (let delay = FIRST_RETRY_MS; !closing.aborted; delay = Math.min(2 * delay, LAST_RETRY_MS)) {
      const attempt = new AbortController();
      try {
        await this.#serve(AbortSignal.any([closing, attempt.signal]));
      } catch (error) {
        if (this.state !== 'offline') delay = FIRST_RETRY_MS;
        // One socket may have outlived the other, and can still halt the robot.
        this.#owesZero ||= this.robot?.helm.hasDrivenLately ?? false;
        if (this.#owesZero || this.#tether.ledger.hasGoal) this.robot?.helm.letGo();
        this.robot = null;
        this.fault = messageOf(error);
        this.#report('offline');
      }
      attempt.abort();
      await sleep(delay, undefined, { signal: closing }).catch(() => undefined);
    }
  }

  /** Connects, and rejects with the cause when that fails or the connection ends. */
  async #serve(signal: AbortSignal): Promise<never> {
    const robot = await RosbridgeRobot.connect(this.#tether, signal);
    this.robot = robot;
    if (this.#tether.gate.stopped) robot.helm.stop();
    else if (this.#owesZero) robot.helm.letGo();
    this.#owesZero = false;

    const givingUp = new AbortController();
    const ended = AbortSignal.any([robot.lost, givingUp.signal]);
    let staleChecks = 0;
    const endChecks = onBeat(CHECK_EVERY_MS, () => {
      try {
        staleChecks = robot.linkIsFresh ? 0 : staleChecks + 1;
        if (staleChecks > STALE_CHECKS) throw new RobotFault('The robot went silent.');
        robot.helm.review(staleChecks === 0);
        if (this.state !== 'offline') this.#report(staleChecks === 0 ? 'online' : 'stale');
      } catch (error) {
        givingUp.abort(error);
      }
    });
    const rediscovery = setInterval(() => {
      // Once the link is closing, what the listener looks in may have been closed already.
      const isIdle = (): boolean => !this.#closing.signal.aborted && this.#listener.isIdle();
      if (this.state !== 'online' || !isIdle()) return;
      const reconnectIf = (hasGained: boolean): void => {
        if (hasGained && isIdle()) givingUp.abort(new RobotFault('Connecting…'));
      };
      // A link that fails is noticed by the checks above.
      robot.hasGained(this.#tether.corrections).then(reconnectIf, () => undefined);
    }, REDISCOVER_MS);
    try {
      await Promise.all([robot.openCameras(), this.#listener.connected(robot)]);
      ended.throwIfAborted();
      this.#report(robot.linkIsFresh ? 'online' : 'stale');
      await aborted(ended, this);
      throw ended.reason;
    } finally {
      endChecks();
      clearInterval(rediscovery);
    }
  }

  #report(state: RobotRecord['link']): void {
    if (this.#closing.signal.aborted) return;
    this.state = state;
    this.#listener.checked();
  }
}
