import type { HELP_METHODS } from '../api/help-methods.ts';
import { nearbyAnswers } from '../help/nearby.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function helpHandlers({
  memory,
  help,
  escalation,
  messenger,
}: Parts): Handlers<keyof typeof HELP_METHODS> {
  return {
    'help.list': () => help.open().map((request) => escalation.withDeadline(request)),
    'help.get': ({ id }) => escalation.withDeadline(memory.dialogue.get(id)),
    'help.answer': async ({ inPhoto, ...answer }) =>
      help.answer(inPhoto ? { ...answer, point: await help.locate(answer.id, inPhoto) } : answer),
    'help.locate': ({ id, inPhoto }) => help.locate(id, inPhoto),
    'help.nearby': ({ id }) => nearbyAnswers(memory, memory.dialogue.get(id)),

    'escalation.get': () => escalation.status(),
    'escalation.save': (changes) => escalation.save(changes),
    'escalation.test': async ({ webhook }) => {
      await messenger.test(webhook);
      return {};
    },
  };
}
