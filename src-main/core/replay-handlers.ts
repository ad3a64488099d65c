import { setImmediate as nextTurn } from 'node:timers/promises';
import { Refusal } from '../api/errors.ts';
import type { REPLAY_METHODS } from '../api/replay-methods.ts';
import { replayOf } from '../replay/replay.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function replayHandlers({ memory, exports }: Parts): Handlers<keyof typeof REPLAY_METHODS> {
  return {
    'tasks.search': (filter) => memory.tasks.search(filter),
    'tasks.replay': ({ id }) => replayOf(memory, id),
    'tasks.eraseViews': async ({ id, author }) => {
      if (memory.tasks.get(id).endedAt === null)
        throw new Refusal(
          'conflict',
          'The task is still being recorded. Let it end, or cancel it.',
        );
      for (const steps = memory.recordings.eraseViews(id); !steps.next().done;) await nextTurn();
      memory.journal.recordFinal(author, `Erased the recorded pictures of ${id}`, []);
      return {};
    },

    'exports.create': (order) => exports.create(order),
    'exports.get': ({ id }) => exports.get(id),
    'exports.list': () => exports.list(),
    'exports.cancel': async ({ id }) => {
      await exports.cancel(id);
      return {};
    },
  };
}
