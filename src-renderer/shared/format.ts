import type { Point } from '../../src-main/api/records.ts';
import { secondsSince } from '../client/clock.ts';

/** The time since a moment. Markup that shows it keeps counting. */
export const since = (time: number): string => duration(secondsSince(time));

export function duration(seconds: number): string {
  const whole = Math.floor(seconds);
  const minutes = Math.floor(whole / 60);
  if (minutes === 0) return `${whole} s`;
  if (minutes < 60) return `${minutes} min ${whole % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** How old a reading is, in one unit. */
export function age(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  return `${Math.floor(seconds / 3600)} h`;
}

const NAMES = new Intl.ListFormat('en-GB');

export const namesOf = (things: readonly { name: string }[]): string =>
  NAMES.format(things.map(({ name }) => name));

const DAY_AND_TIME = {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
} as const;
const THIS_YEAR = new Intl.DateTimeFormat('en-GB', DAY_AND_TIME);
const ANY_YEAR = new Intl.DateTimeFormat('en-GB', { ...DAY_AND_TIME, year: 'numeric' });

export const moment = (time: number): string =>
  (new Date(time).getFullYear() === new Date().getFullYear() ? THIS_YEAR : ANY_YEAR).format(time);

export const percentage = (share: number): string => `${Math.round(share * 100)}%`;

export const degrees = (radians: number): number => Math.round((radians * 180) / Math.PI);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`;

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export const compact = (count: number): string => COMPACT.format(count);

/** Costs are in the currency of the operator's prices, and one call may cost under a hundredth. */
export const amount = (cost: number): string =>
  cost.toLocaleString('en-GB', {
    minimumFractionDigits: 2,
    maximumFractionDigits: cost < 1 ? 4 : 2,
  });

/** A model is named `PROVIDER:NAME`, and where room is short the name says more. */
export const shortName = (navigator: string): string => navigator.replace(/^[^:]*:/, '');

export const coordinates = ({ x, y }: Point): string => `${x.toFixed(1)}, ${y.toFixed(1)}`;
