import { z } from 'zod';
import { id } from './inputs.ts';
import { HelpRequest, QuestionKind } from './records.ts';

export const DIALOGUE_METHODS = {
  'dialogue.list': {
    does:
      'Lists past questions and answers, newest first, from before the request `before`. Each word ' +
      'of `text` must be in the question, answer, goal or author. `placeId` keeps those that are ' +
      'linked to a place or were asked within 3 m of it. They were asked from `since`, and before `until`.',
    input: z.object({
      limit: z.int().min(1).max(1000).default(100),
      before: id.optional(),
      text: z.string().max(200).optional(),
      robotId: id.optional(),
      placeId: id.optional(),
      kind: QuestionKind.optional(),
      since: z.number().optional(),
      until: z.number().optional(),
    }),
    result: z.array(HelpRequest),
  },
} as const;
