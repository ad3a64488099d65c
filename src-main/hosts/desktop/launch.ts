import { parseArgs } from 'node:util';
import { z } from 'zod';
import { validate } from '../../api/validate.ts';

// What `evolife` and the desktop app tell each other.

const Launch = z.object({
  data: z.string().optional(),
  demo: z.boolean().optional(),
  /** The Node with which to start a console, if none is running. */
  node: z.string().optional(),
  /** Whether the launcher runs the console, and will close it when the app quits. */
  ownsConsole: z.boolean().optional(),
});
export type Launch = z.infer<typeof Launch>;

/** Either the page has loaded, or an app that was open already has been brought forward. */
export type Report = 'shown' | 'handed-over';

export const toArguments = ({ data, demo, node, ownsConsole }: Launch): string[] => [
  ...(data ? [`--data=${data}`] : []),
  ...(demo ? ['--demo'] : []),
  ...(node ? [`--node=${node}`] : []),
  ...(ownsConsole ? ['--owns-console'] : []),
];

export function fromArguments(args: string[]): Launch {
  const options = { data: { type: 'string' }, node: { type: 'string' } } as const;
  // Not strict, because Chromium's own switches arrive here too.
  const { values } = parseArgs({ args, options, strict: false });
  return validate(Launch, { ...values, ownsConsole: values['owns-console'] });
}
