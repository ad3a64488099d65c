import type { Caps, Model } from '../../api/models.ts';
import type { Usage } from '../../api/records.ts';
import { LimitReached } from '../../harness/context.ts';
import { NavigatorFault } from '../../harness/navigator.ts';
import type { Spending } from '../../memory/spending.ts';

export interface Tokens extends Pick<Usage, 'inputTokens' | 'cachedTokens' | 'outputTokens'> {
  /** What writing to the cache added to the bill, in input tokens. */
  surcharge: number;
}

export interface Terms {
  caps: Caps;
  prices: Model['prices'];
}

type Accounts = Pick<Spending, 'add' | 'ofTask' | 'today'>;

export const hasCostCap = ({ taskCost, dayCost }: Caps): boolean =>
  taskCost !== null || dayCost !== null;

/** Counts one task's calls, or a test's, against the caps. */
export class Meter {
  readonly #spending: Accounts;
  readonly #taskId: string | null;
  readonly #terms: () => Terms;
  readonly #unreported: Usage[] = [];

  /** The terms are read at each call, so that a change reaches a task under way. */
  constructor(spending: Accounts, taskId: string | null, terms: () => Terms) {
    this.#spending = spending;
    this.#taskId = taskId;
    this.#terms = terms;
  }

  /** Throws if no further call may be made. */
  checkCaps(): void {
    const { caps, prices } = this.#terms();
    if (this.#taskId !== null) {
      const ofTask = capReached(
        this.#spending.ofTask(this.#taskId),
        caps.taskTokens,
        caps.taskCost,
      );
      if (ofTask) throw new LimitReached(`The task reached its ${ofTask}.`);
      if (hasCostCap(caps) && !prices) {
        throw new NavigatorFault(
          'There is a cap on cost, but the model has no prices. Set them or lift the cap in Settings.',
        );
      }
    }
    const ofDay = capReached(this.#spending.today(), caps.dayTokens, caps.dayCost);
    if (ofDay) {
      throw new NavigatorFault(
        `Today's calls to the model have reached the day's ${ofDay}. Raise it in Settings, or wait until tomorrow.`,
      );
    }
  }

  record({ surcharge, ...tokens }: Tokens, seconds: number): void {
    const { prices } = this.#terms();
    const { inputTokens, cachedTokens, outputTokens } = tokens;
    const cost =
      prices &&
      ((inputTokens - cachedTokens + surcharge) * prices.input +
        cachedTokens * (prices.cachedInput ?? prices.input) +
        outputTokens * prices.output) /
        1e6;
    this.#spending.add(this.#taskId, { ...tokens, cost, seconds });
    this.#unreported.push({ ...tokens, cost, seconds, calls: 1 });
  }

  /** The total of the calls since the last report. */
  report(): Usage {
    return totalOf(this.#unreported.splice(0));
  }
}

export function totalOf(calls: readonly Usage[]): Usage {
  const total = (field: keyof Usage): number =>
    calls.reduce((sum, call) => sum + (call[field] ?? 0), 0);
  return {
    calls: calls.length,
    inputTokens: total('inputTokens'),
    cachedTokens: total('cachedTokens'),
    outputTokens: total('outputTokens'),
    cost: calls.some(({ cost }) => cost !== null) ? total('cost') : null,
    seconds: total('seconds'),
  };
}

function capReached(used: Usage, tokens: number | null, cost: number | null): string | null {
  const usedTokens = used.inputTokens + used.outputTokens;
  const usedCost = used.cost ?? 0;
  if (tokens !== null && usedTokens >= tokens) {
    return `cap of ${tokens.toLocaleString('en')} tokens (${usedTokens.toLocaleString('en')} used)`;
  }
  if (cost !== null && usedCost >= cost) {
    return `cost cap of ${cost} (${Number(usedCost.toPrecision(4))} spent)`;
  }
  return null;
}
