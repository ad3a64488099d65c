import type { Check } from '../../api/profile.ts';
import { ROBOT_METHODS } from '../../api/robot-methods.ts';
import { validate } from '../../api/validate.ts';
import { diagnose } from '../../robot/doctor/diagnose.ts';
import { count, printable, printResult, table, warn, type OutputOptions } from './output.ts';
import {
  checkCanSave,
  correctionsFrom,
  saveProfileFile,
  type ProfileOptions,
} from './profile-files.ts';

export interface DoctorOptions extends ProfileOptions, OutputOptions {
  saveProfile?: string;
}

const MARKS = { passed: 'ok', warning: 'warning', failed: 'FAILED', skipped: '-' };

export async function doctor(address: string, options: DoctorOptions): Promise<void> {
  const { saveProfile } = options;
  const input = { url: address, corrections: await correctionsFrom(options) };
  const { url, corrections } = validate(ROBOT_METHODS['robots.check'].input, input);
  if (saveProfile !== undefined) checkCanSave(saveProfile, options);

  const diagnosis = await diagnose(url, corrections);
  const { checks, profile, ok } = diagnosis;
  const rows = checks.flatMap(({ result, title, finding, fix }) => [
    [MARKS[result], title, finding],
    ...(fix ? [['', '', `Fix: ${fix}`]] : []),
  ]);
  printResult(options, diagnosis, [...table(rows), '', verdictOf(checks)]);
  if (!ok) process.exitCode = 1;

  if (saveProfile === undefined) return;
  if (profile) {
    await saveProfileFile(saveProfile, profile);
    console.error(printable(`Saved the profile as ${saveProfile}.`));
  } else {
    warn(['No profile was found, so none was saved.']);
  }
}

function verdictOf(checks: Check[]): string {
  const those = (wanted: Check['result']): number =>
    checks.filter(({ result }) => result === wanted).length;
  if (those('failed') > 0) return `Not ready: ${count(those('failed'), 'check')} failed.`;
  return those('warning') > 0 ? `Ready, with ${count(those('warning'), 'warning')}.` : 'Ready.';
}
