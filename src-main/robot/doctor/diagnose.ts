import { messageOf } from '../../api/errors.ts';
import type { Corrections, Diagnosis } from '../../api/profile.ts';
import { Connection } from '../rosbridge/connection.ts';
import { discover } from '../rosbridge/discovery.ts';

/** Checks a robot by listening alone: nothing is advertised, published or sent as a goal. */
export async function diagnose(url: string, corrections: Corrections): Promise<Diagnosis> {
  const life = new AbortController();
  const title = 'Connection';
  try {
    const { profile, offered } = await discover(
      await Connection.open(url, life.signal),
      corrections,
    );
    const checks = [
      { title, result: 'passed', finding: `ROS ${profile.ros}.`, fix: null } as const,
    ];
    return { ok: true, checks, profile, offered };
  } catch (error) {
    const checks = [{ title, result: 'failed', finding: messageOf(error), fix: null } as const];
    return { ok: false, checks, profile: null, offered: null };
  } finally {
    life.abort();
  }
}
