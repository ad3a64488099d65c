import { stagesOf } from '../harness/stages.ts';
import { findDuplicates } from '../memory/duplicates.ts';
import { agentHandlers } from './agent-handlers.ts';
import { exchangeHandlers } from './exchange-handlers.ts';
import { floorHandlers } from './floor-handlers.ts';
import type { Handlers, Parts } from './handler-types.ts';
import { helpHandlers } from './help-handlers.ts';
import { insightHandlers } from './insight-handlers.ts';
import { phoneHandlers } from './phone-handlers.ts';
import { placeHandlers } from './place-handlers.ts';
import { replayHandlers } from './replay-handlers.ts';
import { reviewHandlers } from './review-handlers.ts';
import { robotHandlers } from './robot-handlers.ts';
import { storageHandlers } from './storage-handlers.ts';

/** Which part of the core answers each method of the API. */
export function createHandlers(parts: Parts): Handlers {
  const { info, memory, tasks, models } = parts;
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

    ...helpHandlers(parts),
    ...phoneHandlers(parts),
    ...replayHandlers(parts),
    ...insightHandlers(parts),
    ...floorHandlers(parts),
    ...placeHandlers(parts),
    ...reviewHandlers(parts),
    ...exchangeHandlers(parts),
    ...storageHandlers(parts),
    'places.duplicates': (input) => findDuplicates(memory, input),
  };
}
