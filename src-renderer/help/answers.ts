import { Refusal } from '../../src-main/api/errors.ts';
import type { Input } from '../../src-main/api/methods.ts';
import type { HelpRequest } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { live } from '../client/live.svelte.ts';
import { drafts } from '../shared/drafts.svelte.ts';
import { namesOf } from '../shared/format.ts';
import { cards } from './cards.svelte.ts';
import { lifeOf } from './life.svelte.ts';

export type Reply = Omit<Input<'help.answer'>, 'id'>;

/** The names of all the robots that an answer sets going. */
export const whoWaits = ({ robotId, alsoWaiting }: HelpRequest): string =>
  namesOf([robotId, ...alsoWaiting].flatMap((id) => live.robot(id) ?? []));

/** Whether a question asks for the way to be cleared, and not where to go. */
export const isAboutTheWay = ({ kind }: HelpRequest): boolean =>
  kind === 'door' || kind === 'assist';

/** The answers that take one click or one key, besides candidates. Each button is labelled with its text. */
export function quickReplies({ kind }: HelpRequest): (Reply & { text: string; key: string })[] {
  switch (kind) {
    case 'direction':
      return [{ key: 'u', text: "I don't know" }];
    case 'landmark':
    case 'target':
      return [
        { key: 'y', text: 'Yes' },
        { key: 'n', text: 'No' },
      ];
    case 'door':
      return [
        { key: 'y', text: 'I opened it', opened: true },
        { key: 'n', text: "Can't open it", opened: false },
      ];
    case 'assist':
      return [
        { key: 'y', text: 'I cleared the way', opened: true },
        { key: 'n', text: "Can't help", opened: false },
      ];
  }
}

/** Sends the typed words, unless the reply has words of its own. */
export async function answer(id: string, reply: Reply): Promise<void> {
  const request = live.help.find((card) => card.id === id);
  const input = { id, text: drafts.answers[id], ...lifeOf(id), ...reply };
  cards.answeredHere.add(id);
  try {
    await call('help.answer', input);
    drafts.forgetAnswer(id);
  } catch (error) {
    cards.answeredHere.delete(id);
    if (!(request && error instanceof Refusal && error.code === 'conflict')) throw error;
    cards.settle(request, { wasLate: true });
  }
}
