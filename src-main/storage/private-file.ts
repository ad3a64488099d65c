import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { z } from 'zod';
import { messageOf, Refusal } from '../api/errors.ts';
import { writeWhole } from '../memory/database-file.ts';

/**
 * JSON that only the console's user may read. It lies beside the memory and not in it, so that no
 * backup gives a secret away, and no restore brings back an access that was revoked.
 */
export class PrivateFile<Schema extends z.ZodType> {
  readonly #path: string;
  readonly #schema: Schema;

  constructor(path: string, schema: Schema) {
    this.#path = path;
    this.#schema = schema;
  }

  read(): z.output<Schema> | undefined {
    if (!existsSync(this.#path)) return undefined;
    try {
      return this.#schema.parse(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch (cause) {
      // Without the cause's words, which may quote the file.
      const message = `${this.#path} cannot be read. Delete it, and set this up again.`;
      throw new Refusal('storage', message, { cause });
    }
  }

  write(value: z.output<Schema>): void {
    try {
      writeWhole(this.#path, (draft) =>
        writeFileSync(draft, JSON.stringify(value, null, 2), { mode: 0o600 }),
      );
    } catch (cause) {
      throw new Refusal('storage', `Cannot write ${this.#path}: ${messageOf(cause)}`, { cause });
    }
  }
}
