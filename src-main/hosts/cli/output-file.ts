import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, Refusal } from '../../api/errors.ts';
import { hasCode } from '../error-code.ts';

export const writeOutputFile = (path: string, content: string | Buffer): Promise<void> =>
  writeFile(path, content).catch((cause: unknown) => {
    const why = hasCode(cause, 'ENOENT') ? `there is no folder ${dirname(path)}` : messageOf(cause);
    throw new Refusal('storage', `Cannot write ${path}: ${why}.`, { cause });
  });
