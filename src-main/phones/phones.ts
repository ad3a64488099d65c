import { join } from 'node:path';
import { z } from 'zod';
import { messageOf, Refusal } from '../api/errors.ts';
import { PhoneNetwork, type PhoneAccess } from '../api/phone-methods.ts';
import { log } from '../log/log.ts';
import { PrivateFile } from '../storage/private-file.ts';
import { ownAddresses } from './addresses.ts';
import { credentialsFor, type Credentials } from './certificate.ts';
import { Invitation } from './invitation.ts';
import { PairedPhones } from './paired.ts';

/** A console that starts with its machine may be up before the Wi-Fi is. */
const RETRY_MS = 10_000;

const Stored = z.object({ isOn: z.boolean(), network: PhoneNetwork });

interface Listener {
  port: number;
  close: () => Promise<void>;
}
export type Listen = (network: PhoneNetwork, credentials: Credentials | null) => Promise<Listener>;

/** Access from the local network, which is off until an operator turns it on. */
export class Phones {
  readonly paired: PairedPhones;
  readonly invitation = new Invitation();
  /** Null while nothing listens. */
  origin: string | null = null;

  readonly #file: PrivateFile<typeof Stored>;
  readonly #onChange: () => void;
  #listen: Listen | null = null;
  #listener: Listener | null = null;
  #problem: string | null = null;
  #retry: NodeJS.Timeout | undefined;
  #switching: Promise<unknown> = Promise.resolve();

  constructor(dataDirectory: string, onChange: () => void) {
    this.paired = new PairedPhones(join(dataDirectory, 'phones.json'), onChange);
    this.#file = new PrivateFile(join(dataDirectory, 'phone-network.json'), Stored);
    this.#onChange = onChange;
  }

  /** A host lends its way of listening. If access was left on, it is on again once this resolves. */
  serveWith(listen: Listen): Promise<void> {
    this.#listen = listen;
    return this.#inTurn(() => this.#resume());
  }

  close(): Promise<void> {
    this.#listen = null;
    return this.#inTurn(() => this.#hangUp());
  }

  status(): PhoneAccess {
    return {
      origin: this.origin,
      network: this.#file.read()?.network ?? null,
      problem: this.#problem,
      addresses: ownAddresses(),
      phones: this.paired.list(),
    };
  }

  async turnOn(wanted: PhoneNetwork): Promise<PhoneAccess> {
    await this.#inTurn(async () => {
      // Before hanging up, so that a mistyped path cuts nobody off.
      const credentials = this.#check(wanted);
      await this.#hangUp();
      try {
        this.#file.write({ isOn: true, network: await this.#open(wanted, credentials) });
      } catch (error) {
        await this.#resume();
        throw error;
      }
    });
    return this.status();
  }

  async turnOff(): Promise<PhoneAccess> {
    await this.#inTurn(async () => {
      await this.#hangUp();
      const stored = this.#file.read();
      if (stored) this.#file.write({ ...stored, isOn: false });
    });
    return this.status();
  }

  invite(): { url: string; expiresAt: number } {
    if (!this.origin) throw new Refusal('conflict', 'Turn on access for phones first.');
    const { code, expiresAt } = this.invitation.renew();
    return { url: `${this.origin}/#pair=${code}`, expiresAt };
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#switching.then(work).finally(this.#onChange);
    this.#switching = done.catch(() => undefined);
    return done;
  }

  #check(network: PhoneNetwork): Credentials | null {
    if (!ownAddresses().some(({ address }) => address === network.address)) {
      throw new Refusal('invalid_input', `${network.address} is not an address of this machine.`);
    }
    return credentialsFor(network);
  }

  /** Returns the network with the port that it was given. */
  async #open(network: PhoneNetwork, credentials: Credentials | null): Promise<PhoneNetwork> {
    if (!this.#listen) throw new Refusal('unavailable', 'Phones need a running console.');
    const { port } = (this.#listener = await this.#listen(network, credentials));
    const host = network.hostName ?? network.address;
    this.origin = new URL(`${credentials ? 'https' : 'http'}://${host}:${port}`).origin;
    return { ...network, port };
  }

  /** Goes back to what is stored. A certificate that fails never means plain HTTP instead. */
  async #resume(): Promise<void> {
    const before = this.#problem;
    await this.#hangUp();
    if (!this.#listen) return;
    try {
      const stored = this.#file.read();
      if (stored?.isOn) await this.#open(stored.network, this.#check(stored.network));
    } catch (error) {
      this.#problem = `Phones cannot reach the console. ${messageOf(error)}`;
      if (this.#problem !== before) log.warning(this.#problem);
      const retry = () => void this.#inTurn(() => this.#resume());
      this.#retry = setTimeout(retry, RETRY_MS).unref();
    }
  }

  async #hangUp(): Promise<void> {
    const listener = this.#listener;
    clearTimeout(this.#retry);
    this.invitation.cancel();
    this.#listener = this.origin = this.#problem = null;
    await listener?.close();
  }
}
