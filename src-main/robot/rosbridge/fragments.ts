import { z } from 'zod';

/** `total` is not always whole: the real server adds one to a quotient that it does not round down. */
const Fragment = z.object({
  id: z.union([z.string().max(500), z.number()]),
  data: z.string(),
  num: z.int().min(0),
  total: z.number().positive(),
});

const MAX_PENDING_CHARACTERS = 128 * 1024 * 1024;
/** What a part counts for at least, so that empty ones cannot pile up either. */
const SMALLEST_PART = 500;

/** Joins a long message's fragments. roslib cannot: it drops those whose id is 0, as the real server's are. */
export class Fragments {
  readonly #pending = new Map<string | number, string[]>();
  #characters = 0;

  /** The whole message's JSON, once this was its last part. */
  add(message: unknown): string | null {
    const { id, data, num, total } = Fragment.parse(message);
    // Parts come in order, so a first part starts afresh whatever became of the last message.
    const parts = num === 0 ? [] : this.#pending.get(id);
    if (this.#pending.size === 0) this.#characters = 0;
    this.#characters += Math.max(data.length, SMALLEST_PART);
    if (this.#characters > MAX_PENDING_CHARACTERS) this.#pending.clear();
    this.#pending.delete(id);
    if (parts?.length !== num) return null;
    if (parts.push(data) >= Math.floor(total)) return parts.join('');
    this.#pending.set(id, parts);
    return null;
  }
}
