import type { Period } from '../api/insight-methods.ts';
import type { Span } from '../memory/statistics.ts';

const DAY_MS = 86_400_000;

/** A time zone's days, which are 23 or 25 hours long where its clocks change. */
export class Calendar {
  readonly #offsets: Intl.DateTimeFormat;

  constructor(timeZone: string | undefined) {
    this.#offsets = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  }

  spanOf({ from, to }: Pick<Period, 'from' | 'to'>): Span {
    return { start: this.#startOf(Date.parse(from)), end: this.#startOf(Date.parse(to) + DAY_MS) };
  }

  *daysOf({ from, to }: Pick<Period, 'from' | 'to'>): Generator<Span & { date: string }> {
    for (let midnight = Date.parse(from); midnight <= Date.parse(to); midnight += DAY_MS) {
      const date = new Date(midnight).toISOString().slice(0, 10);
      yield { date, ...this.spanOf({ from: date, to: date }) };
    }
  }

  /** When the zone's clocks first reach a date, given as its midnight in UTC. Some skip midnight, and some repeat it. */
  #startOf(midnight: number): number {
    const candidates = [-DAY_MS, DAY_MS].map(
      (aside) => midnight - this.#offsetAt(midnight + aside),
    );
    return Math.min(...candidates.filter((time) => time + this.#offsetAt(time) >= midnight));
  }

  #offsetAt(time: number): number {
    const [, sign, hours = 0, minutes = 0] =
      /GMT([+-])(\d+):(\d+)/.exec(this.#offsets.format(time)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  }
}
