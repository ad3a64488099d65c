import { parse, stringify } from 'yaml';
import { Corrections } from '../api/profile.ts';
import { validate } from '../api/validate.ts';

export const writeProfile = (profile: Corrections): string => stringify(profile);

export const readProfile = (text: string): Corrections => validate(Corrections, parse(text));
