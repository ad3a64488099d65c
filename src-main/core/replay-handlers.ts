import type { REPLAY_METHODS } from '../api/replay-methods.ts';
import { replayOf } from '../replay/replay.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function replayHandlers({ memory, exports }: Parts): Handlers<keyof typeof REPLAY_METHODS> {
  return {
    'tasks.search': (filter) => memory.tasks.search(filter),
    'tasks.replay': ({ id }) => replayOf(memory, id),
    'exports.create': (order) => exports.create(order),
    'exports.get': ({ id }) => exports.get(id),
    'exports.list': () => exports.list(),
    'exports.cancel': async ({ id }) => {
      await exports.cancel(id);
      return {};
    },
  };
}
