import { onTestFinished } from 'vitest';
import { openCore } from '../../src-main/core/core.ts';
import { scratchFolder } from '../support/files.ts';
import { writePast, type Past } from './past.ts';

/** A real core on a made-up past, with robots R1 and R2, and P1 "Kiosk" on F1 "Lab" and P2 on F2 "Annex". */
export async function deskWith(write: (past: Past, ids: { doorId: string }) => void) {
  const dataDirectory = scratchFolder();
  writePast(dataDirectory, (past) => ['Lab', 'Annex'].map((name) => past.floor(name)));
  const first = openCore({ dataDirectory, connect: false });
  await first.call('places.create', { name: 'Kiosk', floor: 'Lab', x: 10, y: 2 });
  await first.call('places.create', { name: 'Store', floor: 'Annex', x: 1, y: 1 });
  const { id: doorId } = await first.call('doors.create', {
    floor: 'Lab',
    from: { x: 6, y: 1 },
    to: { x: 6, y: 2 },
  });
  await first.close();
  writePast(dataDirectory, (past) => {
    past.robot('Ada');
    past.robot('Bo');
    write(past, { doorId });
  });
  const core = openCore({ dataDirectory, connect: false });
  onTestFinished(() => core.close());
  return core.call;
}
