import { unpackGrid } from '../geometry/packed-grid.ts';
import { wrapAngle } from '../geometry/pose.ts';
import { saveSpot } from '../harness/evidence.ts';
import { stagesOf } from '../harness/stages.ts';
import { agentHandlers } from './agent-handlers.ts';
import type { Handlers, Parts } from './handler-types.ts';
import { robotHandlers } from './robot-handlers.ts';

/** Which part of the core answers each method of the API. */
export function createHandlers(parts: Parts): Handlers {
  const { info, memory, fleet, tasks, help, doors, models } = parts;
  return {
    'console.info': info,

    ...robotHandlers(parts),

    'tasks.create': async (order) => tasks.create({ ...order, stages: await stagesOf(order) }),
    'tasks.get': ({ id }) => memory.tasks.get(id),
    'tasks.list': ({ limit }) => memory.tasks.list(limit),
    'tasks.decisions': ({ id }) => memory.decisions.list(memory.tasks.get(id).id),
    'tasks.transcript': ({ id, decision }) => memory.decisions.transcript(id, decision),
    'tasks.message': ({ id, text }) => tasks.message(id, text),
    'tasks.pause': ({ id, why }) => tasks.pause(id, why),
    'tasks.cancel': ({ id }) => tasks.cancel(id),
    'tasks.resume': ({ id }) => tasks.resume(id),

    ...agentHandlers(parts),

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

    'zones.list': () => memory.zones.list(),
    'zones.create': ({ floor, name, corners }) =>
      memory.zones.add(memory.floors.named(floor).id, name, corners),
    'zones.remove': ({ id }) => {
      memory.zones.remove(id);
      return {};
    },

    'doors.list': () => doors.list(),
    'doors.create': (door) => doors.mark(door),
    'doors.update': (changes) => doors.update(changes),
    'doors.remove': ({ id }) => {
      doors.remove(id);
      return {};
    },
    'doors.rmfNames': ({ floor }) => doors.rmfNames(memory.floors.named(floor).id),
    'doors.open': ({ id }) => doors.open(id),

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
    'places.saveHere': ({ robotId, ...words }) => saveSpot(fleet.get(robotId), memory, words),
    'places.retire': ({ id }) => memory.places.setStatus(id, 'retired'),
    'places.restore': ({ id }) => memory.places.setStatus(id, 'active'),
  };
}
