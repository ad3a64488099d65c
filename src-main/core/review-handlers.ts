import { Refusal } from '../api/errors.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function reviewHandlers({
  memory,
}: Parts): Handlers<`review.${'list' | 'update' | 'check'}`> {
  return {
    'review.list': ({ limit }) => ({
      places: memory.places
        .search('', {})
        .filter(({ doubt }) => doubt !== null)
        .slice(0, limit)
        .map((place) => ({ place, uses: 0, now: [], nowAt: null, evidence: [] })),
      contradictions: memory.answers.contradictions(),
    }),
    'review.update': () => {
      throw new Refusal('conflict', 'No robot has seen it since.');
    },
    'review.check': () => {
      throw new Refusal('unavailable', 'No robot can be sent.');
    },
  };
}
