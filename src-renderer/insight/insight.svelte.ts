import type { Period, StuckSpot } from '../../src-main/api/insight-methods.ts';
import { live } from '../client/live.svelte.ts';
import { daysAfter, today } from './dates.ts';

export const INSIGHT_TABS = ['Summary', 'Trends', 'Stuck spots'] as const;

/** What Insight shows. It outlives the dialog, so that coming back from a replay finds the same view. */
class Insight {
  tab = $state<(typeof INSIGHT_TABS)[number]>('Trends');
  /** How many days up to today, or null for `dates`. */
  days = $state<number | null>(30);
  dates = $state({ from: '', to: '' });
  robotId = $state<string | null>(null);
  splitsVisits = $state(false);
  showsTable = $state(false);
  spotsFloor = $state<string | null>(null);
  /** The stuck spot that is open. */
  spot = $state.raw<StuckSpot | null>(null);

  #today = $derived(today());
  robot = $derived(live.robot(this.robotId));

  period: Period = $derived.by(() => {
    const to = (this.days === null && this.dates.to) || this.#today;
    return {
      from: this.days === null ? this.dates.from || to : daysAfter(to, 1 - this.days),
      to,
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      robotId: this.robot?.id,
    };
  });

  /** Dates of one's own start as those that were shown. */
  chooseDays(days: number | null): void {
    this.dates = { from: this.period.from, to: this.period.to };
    this.days = days;
  }
}

export const insight = new Insight();

/** Changes when a task ends or a question is settled, and not with every decision. */
export const historyRevision = (): unknown => [
  Math.max(0, ...live.tasks.map(({ endedAt }) => endedAt ?? 0)),
  live.help.map(({ id }) => id),
];
