import type { Answer, HelpRequest, Point } from '../../src-main/api/records.ts';
import { secondsSince } from '../client/clock.ts';
import { live } from '../client/live.svelte.ts';
import { moment } from '../shared/format.ts';

export const robotName = (id: string): string => live.robot(id)?.name ?? 'A removed robot';

export function wordsOf({ text, opened }: Answer): string {
  if (text || opened === null) return text;
  return opened ? 'The way was cleared' : 'The way could not be cleared';
}

/** Where an answer pointed, on the map or by naming a candidate. */
export const spotOf = ({ answer, candidates }: HelpRequest): Point | undefined =>
  answer?.point ?? candidates.find(({ id }) => id === answer?.text.toUpperCase());

/** Markup that shows it changes when the answer runs out. */
export function lifeInWords({ life, expiresAt }: Answer): string {
  if (expiresAt === null) return 'Lasting';
  if (life === 'once') return 'This once';
  return `${secondsSince(expiresAt) > 0 ? 'Ran out' : 'Until'} ${moment(expiresAt)}`;
}
