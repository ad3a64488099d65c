import type { Backup } from '../../src-main/api/storage-methods.ts';
import { request } from '../client/http.ts';

export type Intent = 'restore' | 'delete';

export const KINDS: Record<Backup['kind'], string> = {
  manual: 'Manual',
  automatic: 'Automatic',
  'before-restore': 'Before a restore',
  'before-migration': 'Before an upgrade',
  uploaded: 'From a file',
};

export const size = (bytes: number): string =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)}\u00a0MB` : `${(bytes / 1e9).toFixed(1)}\u00a0GB`;

/** Through a blob, because a link cannot send the token. */
export async function download(name: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(`backups/${name}`)).blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export async function upload(file: File): Promise<Backup> {
  const response = await request('backups', { method: 'POST', body: file });
  return (await response.json()) as Backup;
}
