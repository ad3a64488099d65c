import { hash, randomBytes } from 'node:crypto';

export const newSecret = (): string => randomBytes(24).toString('base64url');

/** Secrets are kept and compared only as these, so neither a file nor a timing gives one away. */
export const digestOf = (secret: string): string => hash('sha256', secret);
