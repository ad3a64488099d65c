import { messageOf } from '../src-main/api/errors.ts';
import { dieWithParent } from '../src-main/hosts/lifetime.ts';
import type { Options, Row } from './figure.ts';

dieWithParent();
// So that what the row has started is ended, and its folders removed.
process.on('SIGINT', () => process.exit(130));
// Each of those has a listener for the exit.
process.setMaxListeners(0);

const [row = '', options = ''] = process.argv.slice(2);
const outcome = await import(`./rows/${row}.ts`)
  .then(({ measure }: { measure: Row }) => measure(JSON.parse(options) as Options))
  .then(
    (figures) => ({ figures }),
    (error: unknown) => ({ failure: messageOf(error) }),
  );
process.send?.(outcome, () => process.exit());
