import type { Readable } from 'node:stream';
import { Refusal } from '../api/errors.ts';
import type { Memory } from '../memory/memory.ts';

export interface ExportedFile {
  /** Safe in a header. */
  name: string;
  type: string;
  bytes: number;
  stream: Readable;
}

/** Tasks that are being made into files. */
export class Exports {
  constructor(_memory: Memory, _dataDirectory: string, _onChange: () => void) {}

  file(id: string): ExportedFile {
    throw new Refusal('not_found', `There is no export ${id}.`);
  }

  async close(): Promise<void> {}
}
