import { Refusal } from '../../api/errors.ts';
import type { Telemetry } from '../../api/events.ts';
import type { Corrections } from '../../api/profile.ts';
import { ORIGIN } from '../../geometry/pose.ts';
import { found } from '../../memory/database.ts';
import type { Memory } from '../../memory/memory.ts';
import type { RosterEntry } from '../../memory/roster.ts';
import { absolute } from '../../robot/rosbridge/names.ts';
import type { RoadUser } from '../traffic/rules.ts';
import type { Road } from '../traffic/traffic.ts';
import { Member, type FleetListener, type Knowledge } from './member.ts';

const MAX_ROBOTS = 256;

const addressOf = (url: string): string =>
  new URL(url).href.replace(/(?<=\/\/)localhost(?=[:/])/, '127.0.0.1');

/** The robots on the roster, each kept connected. */
export class Fleet {
  readonly #members = new Map<string, Member>();
  readonly #memory: Memory;
  readonly #knowledge: Knowledge;
  readonly #listener: FleetListener;
  readonly #connects: boolean;

  constructor(knowledge: Knowledge, listener: FleetListener, connects: boolean) {
    const { memory } = knowledge;
    this.#memory = memory;
    this.#knowledge = knowledge;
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

  review(): void {
    for (const member of this.all()) member.review();
  }

  telemetry(): Telemetry[] {
    return this.all().map(({ id, pose, poseAt, trace: { trail, path, candidates } }) => {
      const poseAge = poseAt === null ? null : Math.max(0, Date.now() - poseAt) / 1000;
      return { robotId: id, pose, poseAge, trail, path, candidates };
    });
  }

  /** The robots that wait for this one to move on, directly or behind one another. */
  queuedBehind(id: string): string[] {
    const queue = new Set([id]);
    for (const ahead of queue) {
      for (const { id, trace } of this.all()) if (trace.intent?.waitingFor === ahead) queue.add(id);
    }
    return [...queue].slice(1);
  }

  /** A ghost may have been carried off long ago, so it is left to the sensors. */
  roadOf(member: Member, isBusy: (member: Member) => boolean): ReturnType<Road> {
    const userOf = (user: Member): RoadUser => {
      const { id, name, pose, radius, trace } = user;
      return { id, name, pose: pose ?? ORIGIN, radius, intent: trace.intent, isBusy: isBusy(user) };
    };
    const others = this.all().filter(
      (other) => other !== member && other.floorId === member.floorId && other.isLocalised,
    );
    return { me: userOf(member), others: others.map(userOf) };
  }

  add(name: string, url: string, corrections: Corrections): Member {
    const known = this.#at(url, corrections);
    if (known) return known;
    if (this.#members.size >= MAX_ROBOTS) {
      throw new Refusal('too_large', `A console takes at most ${MAX_ROBOTS} robots.`);
    }
    return this.#enlist(this.#memory.roster.add(name, url, corrections));
  }

  /** Refuses an address and namespace that another member has: two would fight over one robot. */
  checkIsFree(member: Member, url: string, corrections: Corrections): void {
    const rival = this.#at(url, corrections, member);
    if (rival) throw new Refusal('conflict', `${rival.name} has that address already.`);
  }

  /** Connects a robot anew. Its id, tasks and Stop stay as they are. */
  reconnect(member: Member, changes: Partial<Pick<RosterEntry, 'url' | 'corrections'>>): void {
    member.update({ ...changes, profile: null });
    if (this.#connects) member.connect();
  }

  async remove(member: Member): Promise<void> {
    this.#memory.roster.remove(member.id);
    this.#members.delete(member.id);
    await member.disconnect();
  }

  #at(url: string, { namespace }: Corrections, except?: Member): Member | undefined {
    const address = addressOf(url);
    if (new URL(url).hash !== '') throw new Refusal('invalid_input', 'url: must not have a # part');
    return this.all().find((member) => {
      const { url, corrections, profile } = member.entry;
      const theirs = corrections.namespace ?? profile?.namespace;
      const isElsewhere =
        namespace !== undefined &&
        theirs !== undefined &&
        absolute({ namespace }, '') !== absolute({ namespace: theirs }, '');
      return member !== except && addressOf(url) === address && !isElsewhere;
    });
  }

  #enlist(entry: RosterEntry): Member {
    const member = new Member(entry, this.#knowledge, this.#listener);
    this.#members.set(entry.id, member);
    if (this.#connects) member.connect();
    return member;
  }
}
