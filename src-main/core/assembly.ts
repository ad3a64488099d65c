import type { Model } from '../api/models.ts';
import type { Suggestion } from '../api/records.ts';
import { Fleet } from '../harness/fleet/fleet.ts';
import { HandDriving } from '../harness/fleet/hand-driving.ts';
import type { Navigator } from '../harness/navigator.ts';
import { Tasks } from '../harness/tasks.ts';
import { DoorControl } from '../help/door-control.ts';
import { Escalation } from '../help/escalation.ts';
import { Messenger } from '../help/messenger.ts';
import { HelpQueue } from '../help/queue.ts';
import type { Memory } from '../memory/memory.ts';
import { Agents } from '../navigators/agent/agents.ts';
import { builtInNavigator, checkingNavigator } from '../navigators/built-in/navigator.ts';
import { Models } from '../navigators/model/models.ts';
import type { Phones } from '../phones/phones.ts';
import { Recognition } from '../remap/recognition.ts';
import { describe, Remap } from '../remap/remap.ts';
import { Exports } from '../replay/exports.ts';
import type { Backups } from '../storage/backups.ts';
import { Upkeep } from '../storage/upkeep.ts';
import type { Broadcast, EventSources } from './events.ts';
import type { Handlers } from './handler-types.ts';
import { createHandlers } from './handlers.ts';

const FINISHED_TASKS_SHOWN = 50;

export interface CoreOptions {
  /** The caller holds its lock. */
  dataDirectory: string;
  demo?: { suggestions: Suggestion[] };
  /** False for a command that touches only the memory. */
  connect?: boolean;
  /** True for a console that stays running: it makes automatic backups and deletes old task pictures. */
  upkeep?: boolean;
  /** For this run, in place of the stored model. Whoever passes it has told the operator where pictures go. */
  model?: Model;
  /** In place of any model and of the built-in policy. */
  navigator?: Navigator;
  /** What outside agents are given. `full` unless set. */
  agentProfile?: Navigator['profile'];
}

/** The parts that work on one open memory. A restore closes them, and makes others. */
export interface Assembly {
  memory: Memory;
  fleet: Fleet;
  exports: Exports;
  handlers: Handlers;
  sources: EventSources;
  closing: AbortSignal;
  /** Halts the robots, leaves their tasks interrupted and closes the memory. */
  close(): Promise<void>;
}

/** The parts that outlast a restore. */
interface Lasting {
  backups: Backups;
  phones: Phones;
  broadcast: Broadcast;
}

export function assemble(
  memory: Memory,
  { backups, phones, broadcast }: Lasting,
  options: CoreOptions,
): Assembly {
  const { demo, connect = true } = options;
  const closing = new AbortController();
  const upkeep = new Upkeep(memory, backups, () => broadcast.announce('storage'), closing.signal);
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
    agent: {
      name: agents.name,
      kind: agents.kind,
      profile: options.agentProfile,
      takeOver: (taskId) => agents.takeOver(taskId),
    },
    checker: checkingNavigator,
  });
  const messenger = new Messenger(options.dataDirectory, {
    link: () => phones.origin,
    onChange: () => broadcast.announce('settings'),
    closing: closing.signal,
  });
  const escalation = new Escalation({ memory, help, tasks, fleet, messenger }, closing.signal);
  const exports = new Exports(memory, options.dataDirectory, () => broadcast.announce('exports'));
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
    escalation,
    messenger,
    phones,
    doors,
    handDriving,
    remap,
    recognition,
    agents,
    models,
    backups,
    upkeep,
    exports,
  });

  const sources: EventSources = {
    state: {
      robots: () => fleet.all().map((member) => member.describe()),
      tasks: () => memory.tasks.list(FINISHED_TASKS_SHOWN),
      help: () => help.cards().map((card) => escalation.withDeadline(card)),
      floors: () => memory.floors.list(),
      doors: () => doors.list(),
      zones: () => memory.zones.list(),
      alignments: () => memory.alignments.list().map(describe),
    },
    telemetry: () => fleet.telemetry(),
  };

  if (options.upkeep) upkeep.start();

  return {
    memory,
    fleet,
    exports,
    handlers,
    sources,
    closing: closing.signal,
    async close() {
      if (closing.signal.aborted) return;
      closing.abort();
      try {
        for (const member of fleet.all()) handDriving.revoke(member);
        await tasks.close();
      } finally {
        // Even if a full disk has kept the tasks from being marked.
        doors.close();
        await Promise.all(fleet.all().map((member) => member.disconnect()));
        await exports.close();
        memory.close();
      }
    },
  };
}
