import type { PlaceEvidence } from '../../api/curation.ts';
import { PersistenceFilter, type Likelihood } from './persistence-filter.ts';

/** What a whole pass can find, and how often it does at a place that is right and at one that is stale. */
export const FINDINGS = {
  /** What the place is about was detected where it belongs. */
  seen: { kind: 'seen', ifThere: 0.795, ifGone: 0.01 },
  /** Depth shows empty air where that was, or the sign has other words. */
  gone: { kind: 'missing', ifThere: 0.005, ifGone: 0.8 },
  /** Something is still there, which the detector did not name. */
  undetected: { kind: 'missing', ifThere: 0.2, ifGone: 0.6 },
  /** A sign is too flat for depth to tell, so the detector is all that there is to go by. */
  unread: { kind: 'missing', ifThere: 0.2, ifGone: 0.98 },
  /** A place about no one thing has most of its landmarks, or its walls. */
  familiar: { kind: 'seen', ifThere: 0.9, ifGone: 0.1 },
  /** It has lost nearly all of its landmarks. */
  emptied: { kind: 'missing', ifThere: 0.01, ifGone: 0.6 },
  reshaped: { kind: 'changed', ifThere: 0.05, ifGone: 0.5 },
  blocked: { kind: 'blocked', ifThere: 0.05, ifGone: 0.3 },
  /** A robot stood there, and could tell no more than that. */
  reached: { kind: 'seen', ifThere: 1, ifGone: 1 },
} satisfies Record<string, Likelihood & Pick<PlaceEvidence, 'kind'>>;
export type Finding = keyof typeof FINDINGS;

/** What one task found at one place, however many frames showed it. */
export interface Report {
  finding: Finding;
  /** Whether the robot stood at the place. */
  isVisit: boolean;
  detail: string;
  /** Where something like the thing that has gone was seen, in words. */
  elsewhere: string | null;
}

export interface Belief {
  confidence: number;
  heldAt: number;
  doubt: string | null;
}

const DAY = 86_400_000;
const MEAN_LIFE = 730 * DAY;
/** A sofa can go in a minute, so the gap before each report counts as this much longer than it was. */
const UPHEAVAL = 30 * DAY;
/** However old a place is, the reports against it must be this much likelier if it is stale. */
const TELLING_ODDS = 20;

/** The share of places that stay right for this many milliseconds. */
export const survival = (age: number): number => Math.exp(-Math.max(0, age) / MEAN_LIFE);

/** The evidence was weighed when it came, and the prior has no memory. */
export const confidenceNow = ({ confidence, heldAt }: Omit<Belief, 'doubt'>): number =>
  Math.round(confidence * survival(Date.now() - heldAt) * 1000) / 1000;

export const isAdverse = (finding: Finding): boolean => FINDINGS[finding].kind !== 'seen';

/** What reports, oldest first, say of a place that was right at the time `since`. */
export function believe(reports: readonly (Report & { at: number })[], since: number): Belief {
  let filter = new PersistenceFilter(survival);
  let [age, heldAt] = [0, since];
  let against: Report[] = [];
  const isDoubtful = (): boolean =>
    filter.probabilityAt(age) < 0.5 && oddsOf(against) >= TELLING_ODDS;

  const lastVisit = reports.findLastIndex(({ isVisit }) => isVisit);
  for (const [index, report] of reports.entries()) {
    const { finding, isVisit, at } = report;
    // A way that has been driven since was only blocked for a while.
    if (finding === 'reached' || (finding === 'blocked' && index < lastVisit)) continue;
    // To the filter, nothing comes back. What has been put back begins a new life.
    if (isVisit && !isAdverse(finding) && isDoubtful())
      [filter, age] = [new PersistenceFilter(survival), 0];
    age += Math.max(0, at - heldAt) + UPHEAVAL;
    heldAt = at;
    filter.observe(age, FINDINGS[finding]);
    if (isAdverse(finding)) against.push(report);
    else if (!isDoubtful()) against = [];
  }
  const doubt = isDoubtful() ? reasonOf(against) : null;
  return { confidence: filter.probabilityAt(age), heldAt, doubt };
}

const oddsOf = (reports: readonly Report[]): number =>
  reports.reduce(
    (odds, { finding }) => (odds * FINDINGS[finding].ifGone) / FINDINGS[finding].ifThere,
    1,
  );

/** The most telling report, and of those the newest. */
function reasonOf(against: readonly Report[]): string {
  const { finding, detail } = against.toSorted((a, b) => oddsOf([a]) - oddsOf([b])).at(-1)!;
  const times = against.filter((report) => report.finding === finding).length;
  const elsewhere = against.findLast((report) => report.elsewhere)?.elsewhere;
  return [detail, times > 1 && `Robots have found this ${times} times.`, elsewhere]
    .filter(Boolean)
    .join(' ');
}
