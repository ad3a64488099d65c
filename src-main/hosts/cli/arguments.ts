import { InvalidArgumentError } from 'commander';
import type { Pose } from '../../api/records.ts';

const MAX_SPEED = 1000;

/** The numbers in a list such as "1.5, -2", or undefined if it holds anything else. */
export function numbersIn(text: string): number[] | undefined {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export const parsePort = wholeNumber(0, 65_535);
export const parseSeed = wholeNumber(0, 2 ** 32 - 1);
export const parseTurn = wholeNumber(1, 1_000_000);
export const parseSeconds = wholeNumber(0, 86_400);
/** Well within the minute for which an MCP client waits. */
export const parseRequestSeconds = wholeNumber(1, 45);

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
