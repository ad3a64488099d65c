import { z } from 'zod';
import { defineTool } from './tool.ts';

export const stop = defineTool({
  description:
    'End the present goal: as arrived only when the robot stands at it, or as given up. ' +
    'The task goes on with its next goal, if it has one.',
  input: z.object({
    result: z.enum(['arrived', 'gave_up']),
    summary: z.string().trim().min(1).max(1000).describe('What happened, for the operator'),
  }),

  summarise: ({ result }) => (result === 'arrived' ? 'Finish' : 'Give up'),

  run: ({ result, summary }) => ({
    outcome: 'done',
    message: summary,
    stage: result === 'arrived' ? 'reached' : 'missed',
  }),
});
