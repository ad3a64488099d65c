import type { DIALOGUE_METHODS } from '../api/dialogue-methods.ts';
import type { INSIGHT_METHODS } from '../api/insight-methods.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function insightHandlers({
  memory,
}: Parts): Handlers<keyof typeof INSIGHT_METHODS | keyof typeof DIALOGUE_METHODS> {
  return {
    'dialogue.list': ({ limit, before }) => memory.history.list(limit, before),
  };
}
