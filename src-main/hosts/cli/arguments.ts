import { InvalidArgumentError } from 'commander';
import type { Pose } from '../../api/records.ts';

const MAX_SPEED = 1000;

/** The numbers in a list such as "1.5, -2", or undefined if it holds anything else. */
export function numbersIn(text: string): number[] | undefined {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

export const parseCount = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export const parsePort = parseCount(0, 65_535);
export const parseSeed = parseCount(0, 2 ** 32 - 1);
export const parseTurn = parseCount(1, 1_000_000);
export const parseSeconds = parseCount(0, 86_400);
/** Well within the minute for which an MCP client waits. */
export const parseRequestSeconds = parseCount(1, 45);

export function parseShare(text: string): number {
  const [share, ...more] = numbersIn(text) ?? [];
  if (share !== undefined && share >= 0 && share <= 1 && more.length === 0) return share;
  throw new InvalidArgumentError('Give a number from 0 to 1, such as 0.1.');
}

export function parseTimeout(text: string): number {
  const seconds = Number(text);
  if (seconds >= 0.001 && seconds <= 86_400) return Math.round(seconds * 1000) / 1000;
  throw new InvalidArgumentError('Give seconds, above 0 and up to 86400.');
}

export function parseSpeed(text: string): number {
  const speed = Number(text);
  if (speed > 0 && speed <= MAX_SPEED) return speed;
  throw new InvalidArgumentError(`Give a number above 0 and up to ${MAX_SPEED}.`);
}

export function parsePose(text: string): Pose {
  const numbers = numbersIn(text);
  if (numbers?.length !== 3) {
    throw new InvalidArgumentError('Give X,Y,YAW in metres and radians, such as 2,-3.5,1.57.');
  }
  const [x, y, yaw] = numbers as [number, number, number];
  return { x, y, yaw };
}
