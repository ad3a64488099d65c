const WINDOW_MS = 60_000;
/** Kinds told apart in one window. Any more count as one, so that variety is no way to flood. */
const MOST_KINDS = 200;
const OTHERS = 'others';

/** Lets the first few of each kind through in a minute, and then says how many it held back. */
export class Repeats {
  readonly #room = new Map<string, number>();
  readonly #report: (kind: string, heldBack: number) => void;
  #window: NodeJS.Timeout | undefined;

  constructor(report: (kind: string, heldBack: number) => void) {
    this.#report = report;
  }

  admits(given: string, most: number): boolean {
    this.#window ??= setTimeout(() => this.endWindow(), WINDOW_MS).unref();
    const kind = this.#room.has(given) || this.#room.size < MOST_KINDS ? given : OTHERS;
    const room = (this.#room.get(kind) ?? most) - 1;
    this.#room.set(kind, room);
    return room >= 0;
  }

  endWindow(): void {
    clearTimeout(this.#window);
    this.#window = undefined;
    for (const [kind, room] of this.#room) if (room < 0) this.#report(kind, -room);
    this.#room.clear();
  }
}
