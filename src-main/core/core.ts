import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../api/errors.ts';
import type { ConsoleEvent } from '../api/events.ts';
import { METHODS, type Call, type MethodName, type ValidInput } from '../api/methods.ts';
import type { Model } from '../api/models.ts';
import type { Suggestion } from '../api/records.ts';
import { validate } from '../api/validate.ts';
import { Fleet } from '../harness/fleet/fleet.ts';
import { HandDriving } from '../harness/fleet/hand-driving.ts';
import type { Navigator } from '../harness/navigator.ts';
import { Tasks } from '../harness/tasks.ts';
import { DoorControl } from '../help/door-control.ts';
import { HelpQueue } from '../help/queue.ts';
import { Memory } from '../memory/memory.ts';
import { Agents } from '../navigators/agent/agents.ts';
import { builtInNavigator, checkingNavigator } from '../navigators/built-in/navigator.ts';
import { Models } from '../navigators/model/models.ts';
import { Recognition } from '../remap/recognition.ts';
import { describe, Remap } from '../remap/remap.ts';
import { RobotFault } from '../robot/robot.ts';
import { Broadcast, type EventSources } from './events.ts';
import { createHandlers } from './handlers.ts';

const FINISHED_TASKS_SHOWN = 50;

export interface CoreOptions {
  /** The caller holds its lock. */
  dataDirectory: string;
  demo?: { suggestions: Suggestion[] };
  /** False for a command that touches only the memory. */
  connect?: boolean;
  /** For this run, in place of the stored model. Whoever passes it has told the operator where pictures go. */
  model?: Model;
  /** In place of any model and of the built-in policy. */
  navigator?: Navigator;
}

/** The whole console but for its hosts: the window, the server and the command line all use this. */
export interface Core {
  call: Call;
  events(signal: AbortSignal): AsyncIterable<ConsoleEvent>;
  photo(hash: string): Buffer;
  /** `age` is in seconds. */
  picture(robotId: string, camera: string): Promise<{ jpeg: Buffer; age: number }>;
  /** Adds the robot of this name, or tells it where its simulator listens this time. */
  attachDemoRobot(name: string, url: string): void;
  /** Halts the robots and leaves their tasks interrupted. */
  close(): Promise<void>;
}

export function openCore(options: CoreOptions): Core {
  const { dataDirectory, demo, connect = true } = options;
  mkdirSync(dataDirectory, { recursive: true, mode: 0o700 });
  const broadcast = new Broadcast();
  const closing = new AbortController();
  const memory = new Memory(join(dataDirectory, 'memory.sqlite'), (topic) => {
    broadcast.announce(topic);
    // Once the transaction is over. A robot must not drive on by an alignment that has been taken back.
    if (topic === 'alignments') queueMicrotask(() => closing.signal.aborted || fleet.review());
  });
  const remap = new Remap(memory, closing.signal);
  const recognition = new Recognition(memory, remap, closing.signal);
  const help = new HelpQueue(memory, (robotId) => fleet.queuedBehind(robotId));
  const fleet: Fleet = new Fleet(
    { memory, recognition },
    {
      changed(robotId) {
        // Which doors can be opened, and who waits at them, go with the robots.
        for (const topic of ['robots', 'doors', 'help'] as const) broadcast.announce(topic);
        tasks.advance(robotId);
      },
      moved: () => broadcast.announce('telemetry'),
      doorChanged(member, name, mode) {
        broadcast.announce('doors');
        doors.noteMode(member, name, mode);
      },
    },
    connect,
  );
  const doors = new DoorControl(memory, fleet, help, closing.signal);
  const handDriving = new HandDriving(memory);
  const agents = new Agents(memory, closing.signal);
  const models = new Models(memory, closing.signal, options.model);
  const usual = (): Navigator => options.navigator ?? models.navigator() ?? builtInNavigator;
  const tasks = new Tasks(memory, fleet, help, {
    usual,
    agent: agents,
    checker: checkingNavigator,
  });
  const info = () => ({
    navigator: usual().name,
    picturesGoTo: models.picturesGoTo(),
    demo: demo !== undefined,
    suggestions: demo?.suggestions ?? [],
  });
  const handlers = createHandlers({
    info,
    memory,
    fleet,
    tasks,
    help,
    doors,
    handDriving,
    remap,
    recognition,
    agents,
    models,
  });

  const sources: EventSources = {
    state: {
      robots: () => fleet.all().map((member) => member.describe()),
      tasks: () => memory.tasks.list(FINISHED_TASKS_SHOWN),
      help: () => help.cards(),
      floors: () => memory.floors.list(),
      doors: () => doors.list(),
      zones: () => memory.zones.list(),
      alignments: () => memory.alignments.list().map(describe),
    },
    telemetry: () => fleet.telemetry(),
  };

  return {
    async call<M extends MethodName>(method: M, input: unknown) {
      if (closing.signal.aborted) throw new Refusal('unavailable', 'The console is closing.');
      const valid = validate(METHODS[method].input, input) as ValidInput<M>;
      return refusingFaults(() => handlers[method](valid));
    },

    events: (signal) => broadcast.events(sources, AbortSignal.any([signal, closing.signal])),

    photo: (hash) => memory.photos.jpeg(hash),

    async picture(robotId, camera) {
      const { robot, problem, name } = fleet.get(robotId);
      if (!robot) throw new Refusal('unavailable', problem ?? `${name} is not connected.`);
      if (!robot.cameras.includes(camera))
        throw new Refusal('not_found', `${name} has no such camera.`);
      const { jpeg, stamp } = await refusingFaults(() => robot.picture(camera));
      return { jpeg, age: Math.max(0, robot.now - stamp) + (robot.poseAge ?? 0) };
    },

    attachDemoRobot(name, url) {
      const member = fleet.all().find((candidate) => candidate.name === name);
      if (member) fleet.reconnect(member, { url });
      else fleet.add(name, url, {});
    },

    async close() {
      if (closing.signal.aborted) return;
      closing.abort();
      for (const member of fleet.all()) handDriving.revoke(member);
      await tasks.close();
      doors.close();
      await Promise.all(fleet.all().map((member) => member.disconnect()));
      memory.close();
    },
  };
}

/** To a caller, a robot that fails is unavailable, and no fault of the console's. */
async function refusingFaults<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof RobotFault ? new Refusal('unavailable', error.message) : error;
  }
}
