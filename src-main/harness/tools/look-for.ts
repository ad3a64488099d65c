import { z } from 'zod';

export const LookFor = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .optional()
  .describe('Halt as soon as such a thing is detected, such as "sofa"');
