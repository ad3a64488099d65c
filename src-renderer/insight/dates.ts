import { secondsSince } from '../client/clock.ts';

// A date is a day of the viewer's calendar, written as a date input writes it: 2026-03-29.

const DAY_MS = 86_400_000;

/** Markup that shows it moves on at midnight. */
export function today(): string {
  const now = new Date(secondsSince(0) * 1000);
  return isoDate(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

const isoDate = (utc: number): string => new Date(utc).toISOString().split('T')[0]!;

export const daysAfter = (date: string, days: number): string =>
  isoDate(Date.parse(date) + days * DAY_MS);

/** With no zone in it, a date and time is read as the viewer's. */
export const startOf = (date: string): number => new Date(`${date}T00:00`).getTime();

const formatter = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' });
  return (date: string): string => format.format(Date.parse(date));
};

export const shortDate = formatter({ day: 'numeric', month: 'short' });
export const longDate = formatter({ day: 'numeric', month: 'short', year: 'numeric' });
export const weekday = formatter({ weekday: 'short' });
