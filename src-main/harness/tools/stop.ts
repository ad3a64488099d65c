import { z } from 'zod';
import { defineTool } from './tool.ts';

export const stop = defineTool({
  description: 'End the task: as arrived only when the robot stands at the goal, or as given up.',
  input: z.object({
    result: z.enum(['arrived', 'gave_up']),
    summary: z.string().trim().min(1).max(1000).describe('What happened, for the operator'),
  }),

  summarise: ({ result }) => (result === 'arrived' ? 'Finish' : 'Give up'),

  run: ({ result, summary }) => ({
    outcome: 'done',
    message: summary,
    endsAs: result === 'arrived' ? 'succeeded' : 'failed',
  }),
});
