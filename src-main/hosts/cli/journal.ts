import type { DataOptions } from '../console/data-directory.ts';
import { callMemory } from '../console/memory.ts';
import { printResult, table, type OutputOptions } from './output.ts';

export interface JournalOptions extends DataOptions, OutputOptions {
  place?: string;
  limit?: number;
}

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export async function list(options: JournalOptions): Promise<void> {
  const { limit, place } = options;
  const changes = await callMemory(options, 'journal.list', {
    limit,
    placeId: place?.toUpperCase(),
  });
  const rows = changes.map(({ id, madeAt, author, summary, undoneBy, isFinal }) => [
    id,
    WHEN.format(madeAt),
    author,
    `${summary}${undoneBy ? ' (undone)' : ''}${isFinal ? ' (final)' : ''}`,
  ]);
  const lines = table([['ID', 'WHEN', 'WHO', 'CHANGE'], ...rows]);
  printResult(options, changes, changes.length > 0 ? lines : ['There are no changes.']);
}

export async function undo(typed: string, options: JournalOptions): Promise<void> {
  const id = typed.toLowerCase().replace(/^\d+$/, 'change-$&');
  const change = await callMemory(options, 'journal.undo', { id });
  printResult(options, change, [`${change.summary} (${change.id})`]);
}
