import { enableCompileCache } from 'node:module';
import { Refusal } from '../../api/errors.ts';
import { hasCode } from '../error-code.ts';
import { dieWithParent } from '../lifetime.ts';
import { printable } from './output.ts';
import { program } from './program.ts';

dieWithParent();
// Most of a command's code is loaded only when it runs, and so after this.
enableCompileCache();

// A reader that has seen enough, as `head` does, must not bring a running console down.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error) => {
    if (!hasCode(error, 'EPIPE')) throw error;
  });
}

// Not awaited: bundled commands import from this module, and would wait for it for ever.
program.parseAsync().catch((error: unknown) => {
  const causeIsKnown = error instanceof Refusal || (error instanceof Error && 'syscall' in error);
  console.error(causeIsKnown ? `error: ${printable(error.message)}` : error);
  process.exitCode = 1;
});
