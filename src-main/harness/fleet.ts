import { Refusal } from '../api/errors.ts';
import type { Telemetry } from '../api/events.ts';
import type { Robot as RobotRecord } from '../api/records.ts';
import { found } from '../memory/database.ts';
import type { Memory } from '../memory/memory.ts';
import type { RosterEntry } from '../memory/roster.ts';
import { Member, type FleetListener } from './member.ts';

const MAX_ROBOTS = 256;

/** The robots on the roster, each kept connected. */
export class Fleet {
  readonly #members = new Map<string, Member>();
  readonly #memory: Memory;
  readonly #listener: FleetListener;
  readonly #connects: boolean;

  constructor(memory: Memory, listener: FleetListener, connects: boolean) {
    this.#memory = memory;
    this.#listener = listener;
    this.#connects = connects;
    for (const entry of memory.roster.list()) this.#enlist(entry);
  }

  all(): Member[] {
    return [...this.#members.values()];
  }

  find(id: string): Member | undefined {
    return this.#members.get(id);
  }

  get(id: string): Member {
    return found(this.find(id), `robot ${id}`);
  }

  describe(member: Member): RobotRecord {
    return member.describe(member.floorId && this.#memory.floors.get(member.floorId).name);
  }

  telemetry(): Telemetry[] {
    return this.all().map(({ id, pose, trace: { trail, path, candidates } }) => {
      return { robotId: id, pose, trail, path, candidates };
    });
  }

  add(name: string, url: string): Member {
    const { href, hash } = new URL(url);
    if (hash !== '') throw new Refusal('invalid_input', 'url: must not have a # part');
    const known = this.all().find((member) => new URL(member.url).href === href);
    if (known) return known;
    if (this.#members.size >= MAX_ROBOTS) {
      throw new Refusal('too_large', `A console takes at most ${MAX_ROBOTS} robots.`);
    }
    return this.#enlist(this.#memory.roster.add(name, url));
  }

  /** Gives a robot a new address. Its id, tasks and Stop stay as they are. */
  readdress({ id, name, stopped }: Member, url: string): void {
    this.#memory.roster.setUrl(id, url);
    this.get(id).disconnect();
    this.#enlist({ id, name, url, stopped });
  }

  remove(member: Member): void {
    this.#memory.roster.remove(member.id);
    this.#members.delete(member.id);
    member.disconnect();
  }

  #enlist(entry: RosterEntry): Member {
    const member = new Member(entry, this.#memory, this.#listener, this.#connects);
    this.#members.set(entry.id, member);
    return member;
  }
}
