import type { Input } from '../../src-main/api/methods.ts';
import type { HelpRequest } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { live } from '../client/live.svelte.ts';
import { drafts } from '../shared/drafts.svelte.ts';
import { namesOf } from '../shared/format.ts';
import { lifeOf } from './life.svelte.ts';

export type Reply = Omit<Input<'help.answer'>, 'id'>;

/** The names of all the robots that an answer sets going. */
export const whoWaits = ({ robotId, alsoWaiting }: HelpRequest): string =>
  namesOf([robotId, ...alsoWaiting].flatMap((id) => live.robot(id) ?? []));

/** The answers that take one click, besides candidates. Each button is labelled with its text. */
export function quickReplies({ kind }: HelpRequest): (Reply & { text: string })[] {
  switch (kind) {
    case 'direction':
      return [{ text: "I don't know" }];
    case 'landmark':
    case 'target':
      return [{ text: 'Yes' }, { text: 'No' }];
    case 'door':
      return [
        { text: 'I opened it', opened: true },
        { text: "Can't open it", opened: false },
      ];
    case 'assist':
      return [
        { text: 'I cleared the way', opened: true },
        { text: "Can't help", opened: false },
      ];
  }
}

/** Sends the typed words, unless the reply has words of its own. */
export async function answer(id: string, reply: Reply): Promise<void> {
  await call('help.answer', { id, text: drafts.answers[id], ...lifeOf(id), ...reply });
  drafts.answers[id] = '';
}
