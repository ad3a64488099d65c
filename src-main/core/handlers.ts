import type { ConsoleInfo, Robot } from '../api/records.ts';
import { unpackGrid } from '../geometry/packed-grid.ts';
import { wrapAngle } from '../geometry/pose.ts';
import type { Fleet } from '../harness/fleet.ts';
import type { Member } from '../harness/member.ts';
import { stagesOf } from '../harness/stages.ts';
import type { Tasks } from '../harness/tasks.ts';
import type { HelpQueue } from '../help/queue.ts';
import type { Memory } from '../memory/memory.ts';
import type { Agents } from '../navigators/agent/agents.ts';
import type { Models } from '../navigators/model/models.ts';
import { agentHandlers } from './agent-handlers.ts';
import type { Handlers } from './handler-types.ts';

export interface Parts {
  info: () => ConsoleInfo;
  memory: Memory;
  fleet: Fleet;
  tasks: Tasks;
  help: HelpQueue;
  agents: Agents;
  models: Models;
}

/** Which part of the core answers each method of the API. */
export function createHandlers({
  info,
  memory,
  fleet,
  tasks,
  help,
  agents,
  models,
}: Parts): Handlers {
  const describe = (members: Member[]): Robot[] => members.map((member) => fleet.describe(member));
  const oneOrAll = (id: string | undefined): Member[] => (id ? [fleet.get(id)] : fleet.all());

  return {
    'console.info': info,

    'robots.add': ({ name, url }) => fleet.describe(fleet.add(name, url)),
    'robots.list': () => describe(fleet.all()),
    'robots.remove': ({ id }) => {
      const member = fleet.get(id);
      member.latchStop(true);
      tasks.cancelAll(id);
      fleet.remove(member);
      return {};
    },
    'robots.stop': ({ robotId }) => {
      const members = oneOrAll(robotId);
      // Every robot is halted before anything waits for the disk.
      for (const member of members) member.latchStop(true);
      for (const { id } of members) {
        tasks.pauseAll(id, 'Stop was pressed.');
        memory.roster.setStopped(id, true);
      }
      return describe(members);
    },
    'robots.release': ({ robotId }) => {
      const members = oneOrAll(robotId);
      for (const member of members) {
        memory.roster.setStopped(member.id, false);
        member.latchStop(false);
      }
      return describe(members);
    },

    'tasks.create': async (order) => tasks.create({ ...order, stages: await stagesOf(order) }),
    'tasks.get': ({ id }) => memory.tasks.get(id),
    'tasks.list': ({ limit }) => memory.tasks.list(limit),
    'tasks.decisions': ({ id }) => memory.decisions.list(memory.tasks.get(id).id),
    'tasks.transcript': ({ id, decision }) => memory.decisions.transcript(id, decision),
    'tasks.message': ({ id, text }) => tasks.message(id, text),
    'tasks.pause': ({ id, why }) => tasks.pause(id, why),
    'tasks.cancel': ({ id }) => tasks.cancel(id),
    'tasks.resume': ({ id }) => tasks.resume(id),

    ...agentHandlers(agents, fleet, tasks),

    'settings.get': () => models.settings(),
    'settings.save': (settings) => models.save(settings),
    'model.describe': ({ model }) => models.describe(model),
    'model.test': ({ model }) => models.test(model),

    'help.list': () => help.open(),
    'help.answer': (answer) => help.answer(answer),
    'dialogue.list': ({ limit, before }) => memory.dialogue.history(limit, before),

    'floors.list': () => memory.floors.list(),
    'floors.map': ({ id }) => memory.floors.packedMap(id),
    'floors.import': ({ name, map }) => memory.floors.import(name, unpackGrid(map)),
    'doors.list': () => memory.doors.list(),

    'places.list': ({ status }) => memory.places.search('', { status }),
    'places.search': ({ text, status }) => memory.places.search(text, { status }),
    'places.get': ({ id }) => memory.placeDetail(id),
    'places.create': ({ name, description, floor, x, y, yaw }) =>
      memory.places.create({
        floorId: memory.floors.named(floor).id,
        pose: { x, y, yaw: Math.abs(yaw) > Math.PI ? wrapAngle(yaw) : yaw },
        name,
        description,
        origin: 'operator',
      }),
    'places.retire': ({ id }) => memory.places.setStatus(id, 'retired'),
    'places.restore': ({ id }) => memory.places.setStatus(id, 'active'),
  };
}
