import { Refusal } from '../../src-main/api/errors.ts';
import type { Input } from '../../src-main/api/methods.ts';

const HOUR = 3_600_000;

export const SPANS = {
  lasting: 'Lasting',
  hour: 'For an hour',
  today: 'Until midnight',
  week: 'For a week',
  until: 'Until…',
  once: 'This once',
};

export interface Life {
  span: keyof typeof SPANS;
  /** As a date and time field gives it. */
  until: string;
}

/** By request id, so that an answer given on the map has the life that its card shows. */
export const lives = $state<Record<string, Life>>({});

/** A span counts from when the answer is sent. */
export function lifeOf(requestId: string): Pick<Input<'help.answer'>, 'life' | 'until'> {
  const { span, until } = lives[requestId] ?? { span: 'lasting', until: '' };
  switch (span) {
    case 'lasting':
    case 'once':
      return { life: span };
    case 'hour':
      return { until: Date.now() + HOUR };
    case 'today':
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- only its number is kept
      return { until: new Date().setHours(24, 0, 0, 0) };
    case 'week':
      return { until: Date.now() + 7 * 24 * HOUR };
    case 'until':
      if (Date.parse(until) > Date.now()) return { until: Date.parse(until) };
      throw new Refusal(
        'invalid_input',
        'Choose when the answer ends: a date and time in the future.',
      );
  }
}
