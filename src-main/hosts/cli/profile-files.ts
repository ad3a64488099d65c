import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { messageOf, Refusal } from '../../api/errors.ts';
import type { Corrections } from '../../api/profile.ts';
import { readHead, readWhole } from '../../geometry/map-file/input-file.ts';
import { readProfile, writeProfile } from '../../robot/profile-file.ts';

export interface ProfileOptions {
  profile?: string;
  namespace?: string;
}

async function readProfileFile(path: string): Promise<Corrections> {
  await readHead(path);
  const text = new TextDecoder().decode(await readWhole(path, 1));
  try {
    return readProfile(text);
  } catch (cause) {
    throw new Refusal('invalid_file', `${basename(path)} cannot be used. ${messageOf(cause)}`, {
      cause,
    });
  }
}

/** What `--profile` and `--namespace` say. The flag overrides the file, which may be a sibling's. */
export async function correctionsFrom({
  profile,
  namespace,
}: ProfileOptions): Promise<Corrections> {
  return {
    ...(profile !== undefined && (await readProfileFile(profile))),
    ...(namespace !== undefined && { namespace }),
  };
}

/** Replaces only the file that the profile was read from: any other may hold somebody's corrections. */
export function checkCanSave(path: string, { profile }: ProfileOptions): void {
  if (existsSync(path) && path !== profile) {
    throw new Refusal(
      'conflict',
      `${path} exists already. Choose another name, or give it as --profile too to update it.`,
    );
  }
}

export const saveProfileFile = (path: string, profile: Corrections): Promise<void> =>
  writeFile(path, writeProfile(profile));
