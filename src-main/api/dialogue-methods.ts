import { z } from 'zod';
import { id } from './inputs.ts';
import { HelpRequest } from './records.ts';

export const DIALOGUE_METHODS = {
  'dialogue.list': {
    does: 'Lists past questions and answers, newest first, from before the request `before`.',
    input: z.object({ limit: z.int().min(1).max(1000).default(100), before: id.optional() }),
    result: z.array(HelpRequest),
  },
} as const;
