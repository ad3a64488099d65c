import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../api/errors.ts';
import type { Call } from '../../api/methods.ts';
import type { Robot } from '../../api/records.ts';
import { robotsUnderWay, type Fleet } from './activity.ts';
import type { Watch } from './watch.ts';

const POLL_MS = 100;

async function survey(call: Call): Promise<Fleet> {
  const [robots, tasks] = await Promise.all([
    call('robots.list', {}),
    call('tasks.list', { limit: 1 }),
  ]);
  return { robots, tasks };
}

/** Asks the console, whose events lag a little. If it does not say, the last word stands. */
export const whoIsUnderWay = (watch: Watch, patienceMs: number): Promise<Robot[]> =>
  watch
    .reach(AbortSignal.timeout(patienceMs))
    .then(survey)
    .then(robotsUnderWay, () => watch.underWay);

/**
 * Latches Stop for the robots that are under way, and for any that set off meanwhile, and waits to
 * see them at rest. Idle ones are left unlatched. Resolves to those that were not seen at rest.
 */
export async function halt(watch: Watch, patienceMs: number): Promise<Robot[]> {
  const signal = AbortSignal.timeout(patienceMs);
  let unconfirmed = watch.underWay;
  const owed = new Set<string>();
  try {
    const call = await watch.reach(signal);
    for (;;) {
      const fleet = await survey(call);
      // A robot that drops off the network on the way is still owed a confirmation.
      for (const { id } of robotsUnderWay(fleet)) owed.add(id);
      unconfirmed = fleet.robots.filter(
        ({ id, stopped, stopping }) => owed.has(id) && (!stopped || stopping),
      );
      if (unconfirmed.length === 0) break;
      const unlatched = unconfirmed.filter(({ stopped }) => !stopped);
      // The next survey judges: a Stop that a full disk refuses to store is latched all the same.
      await Promise.allSettled(unlatched.map(({ id }) => call('robots.stop', { robotId: id })));
      await sleep(POLL_MS);
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return unconfirmed;
}
