import { mkdirSync } from 'node:fs';
import { z } from 'zod';
import { Refusal } from '../api/errors.ts';
import type { ConsoleEvent, Topic } from '../api/events.ts';
import { author } from '../api/inputs.ts';
import { METHODS, type Call, type MethodName, type ValidInput } from '../api/methods.ts';
import { validate } from '../api/validate.ts';
import { isDamage } from '../memory/database-file.ts';
import { Phones } from '../phones/phones.ts';
import type { ExportedFile } from '../replay/exports.ts';
import { RobotFault } from '../robot/robot.ts';
import { Backups } from '../storage/backups.ts';
import { openMemory } from '../storage/opening.ts';
import { assemble, type Assembly, type CoreOptions } from './assembly.ts';
import { Chronicle, chronicled } from './chronicle.ts';
import { Broadcast } from './events.ts';

export type { CoreOptions };

const Signature = z.object({ author });

/** The whole console but for its hosts: the window, the server and the command line all use this. */
export interface Core {
  call: Call;
  events(signal: AbortSignal): AsyncIterable<ConsoleEvent>;
  photo(hash: string): Buffer;
  exported(id: string): ExportedFile;
  /** `age` is in seconds. */
  picture(robotId: string, camera: string): Promise<{ jpeg: Buffer; age: number }>;
  /** Backups as files, which are too big for a call. */
  backups: Pick<Backups, 'read' | 'receive'>;
  phones: Phones;
  /** Adds the robot of this name, or tells it where its simulator listens this time. */
  attachDemoRobot(name: string, url: string): void;
  /** Halts the robots and leaves their tasks interrupted. */
  close(): Promise<void>;
}

export function openCore(options: CoreOptions): Core {
  const { dataDirectory } = options;
  mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  const broadcast = new Broadcast((change) => chronicle.note(change));
  const backups = new Backups(dataDirectory, () => broadcast.announce('storage'), whileClosed);
  const phones = new Phones(dataDirectory, () => broadcast.announce('phones'));
  const demoRobots = new Map<string, string>();
  let isClosed = false;
  /** While a restore has the memory closed. Calls wait for it. */
  let reopening: Promise<unknown> | null = null;
  /** One for each opening, since a restore brings other tasks under the same ids. */
  let chronicle: Chronicle;
  let present = open();

  function open(): Assembly {
    chronicle = new Chronicle(() => present);
    return openMemory(dataDirectory, announce, (memory) =>
      assemble(memory, { backups, phones, broadcast }, options),
    );
  }

  function announce(topic: Topic): void {
    broadcast.announce(topic);
    // Once the transaction is over. A robot must not drive on by an alignment that has been taken back.
    if (topic === 'alignments')
      queueMicrotask(() => present.closing.aborted || present.fleet.review());
  }

  function attach(name: string, url: string): void {
    const { fleet } = present;
    const member = fleet.all().find((candidate) => candidate.name === name);
    if (member) fleet.reconnect(member, { url });
    else fleet.add(name, url, {});
  }

  async function whileClosed<T>(work: () => Promise<T>): Promise<T> {
    if (isClosed) throw closed();
    for (const member of present.fleet.all()) {
      // A Stop that a full disk kept from being stored must not be lost with the fleet.
      if (member.stopped && !member.entry.stopped) member.update({ stopped: true });
    }
    const closing = present.close();
    for (const member of present.fleet.all()) member.robot?.helm.stop();
    const done = closing.then(work).finally(() => {
      reopening = null;
      if (isClosed) return;
      present = open();
      demoRobots.forEach((url, name) => attach(name, url));
    });
    reopening = done.catch(() => undefined);
    return done;
  }

  function closed(): Refusal {
    const why = isClosed ? 'The console is closing.' : 'The memory is closed for a restore.';
    return new Refusal('unavailable', why);
  }

  function opened(): Assembly {
    if (isClosed || present.closing.aborted) throw closed();
    return present;
  }

  /** Gives the faults that are none of the console's making their names. */
  async function using<T>(work: (assembly: Assembly) => T | Promise<T>): Promise<T> {
    while (reopening) await reopening;
    const assembly = opened();
    try {
      return await work(assembly);
    } catch (error) {
      if (error instanceof RobotFault) throw new Refusal('unavailable', error.message);
      if (isDamage(error)) throw await backups.damageRefusal(error);
      throw assembly.closing.aborted && !(error instanceof Refusal) ? closed() : error;
    }
  }

  return {
    call: <M extends MethodName>(method: M, input: unknown) =>
      using(({ handlers }) => {
        const valid = validate(METHODS[method].input, input) as ValidInput<M>;
        // A phone signs every call, whether or not its method stores an author.
        const signed = { ...Signature.safeParse(input).data, ...valid };
        return chronicled(method, signed, () => handlers[method](valid));
      }),

    async *events(signal) {
      while (!signal.aborted) {
        while (reopening) await reopening;
        const { sources, closing } = present;
        if (closing.aborted) return;
        yield* broadcast.events(sources, AbortSignal.any([signal, closing]));
      }
    },

    photo: (hash) => opened().memory.photos.jpeg(hash),

    exported: (id) => opened().exports.file(id),

    picture: (robotId, camera) =>
      using(async ({ fleet }) => {
        const { robot, problem, name } = fleet.get(robotId);
        if (!robot) throw new Refusal('unavailable', problem ?? `${name} is not connected.`);
        if (!robot.cameras.includes(camera))
          throw new Refusal('not_found', `${name} has no such camera.`);
        const { jpeg, stamp } = await robot.picture(camera);
        return { jpeg, age: Math.max(0, robot.now - stamp) + (robot.poseAge ?? 0) };
      }),

    backups,
    phones,

    attachDemoRobot(name, url) {
      demoRobots.set(name, url);
      if (!present.closing.aborted) attach(name, url);
    },

    async close() {
      isClosed = true;
      await present.close().finally(() => backups.close());
    },
  };
}
