import { randomUUID } from 'node:crypto';
import { Refusal } from '../../api/errors.ts';
import type { ValidInput } from '../../api/methods.ts';
import type { Memory } from '../../memory/memory.ts';
import type { Motion, Robot, Verdict } from '../../robot/robot.ts';
import { STILL } from '../../robot/safety-gate.ts';
import type { Member } from './member.ts';
import { Tour } from './tour.ts';

const LEASE_MS = 2000;
/** A command that comes this long after the one before was held up on its way, and is too old to obey. */
const LATE_MS = 600;

interface Session {
  member: Member;
  robot: Robot;
  motion: Motion;
  /** On a floor with no map of its own, a tour makes one. */
  tour: Tour | null;
  sequence: number;
  heardAt: number;
  thawedAt: number;
  lapse: NodeJS.Timeout;
}

/** Driving by hand: one controller a robot, and nothing moves unless it keeps asking. */
export class HandDriving {
  readonly #memory: Memory;
  readonly #sessions = new Map<string, Session>();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** `makeWay` is called once it is certain that the controls will be handed over. */
  take(member: Member, makeWay: () => void): string {
    const { robot, name, localisation, immobility } = member;
    if (member.stopped)
      throw new Refusal('stopped', `Stop is latched for ${name}. Release it first.`);
    if (member.isHandDriven) throw new Refusal('conflict', `Somebody else is driving ${name}.`);
    if (!robot || immobility) throw new Refusal('unavailable', immobility ?? '');
    makeWay();

    const lease = randomUUID();
    const maps = localisation && !this.#memory.maps.isPublished(localisation);
    this.#sessions.set(lease, {
      member,
      robot,
      tour: maps ? new Tour(robot, this.#memory, localisation) : null,
      motion: robot.startMotion(),
      sequence: -Infinity,
      thawedAt: -Infinity,
      heardAt: performance.now(),
      lapse: setTimeout(() => this.release(lease), LEASE_MS),
    });
    member.isHandDriven = true;
    member.review();
    return lease;
  }

  move({ lease, sequence, forward, turn }: ValidInput<'drive.move'>): Verdict['heldBy'] {
    const session = this.#sessions.get(lease);
    if (session && session.member.robot !== session.robot) this.release(lease);
    if (!session || !this.#sessions.has(lease)) {
      throw new Refusal('conflict', 'The controls have lapsed. Take them again.');
    }
    if (sequence <= session.sequence) return null;
    const { member, robot, motion, tour } = session;
    if (performance.now() - session.heardAt > LATE_MS) session.thawedAt = performance.now();
    // Whatever was held up with it comes right behind.
    const isLate = performance.now() - session.thawedAt < LATE_MS / 2;
    Object.assign(session, { sequence, heardAt: performance.now() });
    session.lapse.refresh();

    try {
      const readings = motion.read();
      const wanted = {
        forward: forward * robot.body.maxSpeed,
        turn: turn * robot.body.maxTurnRate,
      };
      const { heldBy } = motion.drive(isLate ? STILL : wanted);
      if (tour?.map === member.localisation) tour.absorb(readings);
      return isLate ? 'link' : heldBy;
    } catch (error) {
      this.release(lease);
      throw error;
    }
  }

  release(lease: string): void {
    const session = this.#sessions.get(lease);
    if (!session) return;
    this.#sessions.delete(lease);
    clearTimeout(session.lapse);
    session.motion.end();
    session.tour?.end();
    session.member.isHandDriven = false;
    session.member.review();
  }

  /** Takes the controls from whoever has them. */
  revoke(member: Member): void {
    for (const [lease, session] of this.#sessions)
      if (session.member === member) this.release(lease);
  }
}
