import { Caps, type Model } from '../../api/models.ts';
import type { Usage } from '../../api/records.ts';
import { Meter, totalOf } from '../../navigators/model/meter.ts';

/** One party's calls to its model during one attempt. A benchmark has no caps. */
export class Ledger {
  readonly #calls: Usage[] = [];

  get total(): Usage {
    return totalOf(this.#calls);
  }

  meterFor({ prices }: Model): Meter {
    const spending = {
      add: (_: unknown, call: Omit<Usage, 'calls'>) => void this.#calls.push({ ...call, calls: 1 }),
      ofTask: () => this.total,
      today: () => this.total,
    };
    return new Meter(spending, null, () => ({ caps: Caps.parse({}), prices }));
  }
}
