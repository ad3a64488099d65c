import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../api/errors.ts';
import type { LiveState } from '../../api/events.ts';
import type { Call } from '../../api/methods.ts';
import type { Robot } from '../../api/records.ts';
import { runningConsole } from '../console/running.ts';
import type { Address } from '../server/address.ts';
import { clientOf } from '../server/client.ts';
import { robotsUnderWay } from './activity.ts';

const RETRY_MS = 500;
/** Three of the console's heartbeats. */
const SILENCE_MS = 15_000;

/** Follows whichever console runs on a data directory, through restarts and changes of port. */
export class Watch extends EventEmitter<{
  /** A console has begun to answer, or has ceased to. */
  address: [Address | undefined];
  state: [LiveState | undefined];
}> {
  readonly #directory: string;
  #address: Address | undefined;
  #lastHeard: LiveState | undefined;

  constructor(directory: string) {
    super();
    this.#directory = directory;
  }

  /** As last heard. It outlasts the console, since a robot may go on moving without one. */
  get underWay(): Robot[] {
    return this.#lastHeard ? robotsUnderWay(this.#lastHeard) : [];
  }

  /** The console's API. Calls do not wait for the event stream to come back. */
  async reach(signal: AbortSignal): Promise<Call> {
    const address = this.#address ?? (await runningConsole(this.#directory));
    if (!address) throw new Refusal('unavailable', 'The console is not answering.');
    return clientOf(address, signal).call;
  }

  async run(ending: AbortSignal): Promise<void> {
    while (!ending.aborted) {
      const address = await runningConsole(this.#directory);
      if (address) await this.#follow(address, ending);
      await sleep(RETRY_MS);
    }
  }

  async #follow(address: Address, ending: AbortSignal): Promise<void> {
    const silence = new AbortController();
    const patience = setTimeout(() => silence.abort(), SILENCE_MS);
    const signal = AbortSignal.any([ending, silence.signal]);
    try {
      for await (const event of clientOf(address, signal).events()) {
        patience.refresh();
        if (event.type === 'telemetry') continue;
        // A stream begins with a snapshot, so no part is ever missing.
        this.#lastHeard = { ...this.#lastHeard, ...event.state } as LiveState;
        if (!this.#address) this.emit('address', (this.#address = address));
        this.emit('state', this.#lastHeard);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) console.error(error);
    }
    clearTimeout(patience);
    if (!this.#address || ending.aborted) return;
    this.emit('address', (this.#address = undefined));
    this.emit('state', undefined);
  }
}
