import { Dice } from '../../src-main/bench/dice.ts';
import { canFillDisk } from '../support/disk.ts';

const PARTS = ['simulator', 'link', 'model', 'tab', 'console'];
const ROBOTS = ['base', 'turtlebot', 'move-base'];
const MOMENTS = ['driving', 'driving', 'driving', 'asking', 'answered'] as const;

export interface Round {
  faults: string[];
  moment: (typeof MOMENTS)[number];
  delayMs: number;
  lastsMs: number;
  /** Whether the operator presses Stop while the faults last. */
  stops: boolean;
}

export const robotFor = (seed: number): string => ROBOTS[seed % ROBOTS.length];

/** The first five rounds kill and freeze every part once, briefly. Later ones are anything. */
export function* roundsOf(seed: number): Generator<Round> {
  const dice = new Dice('soak', seed);
  const round = (faults: string[], longestMs: number): Round => ({
    faults,
    moment: dice.oneOf(MOMENTS),
    delayMs: dice.between(0, 400),
    lastsMs: dice.between(200, longestMs),
    stops: dice.share() < 0.3,
  });
  const order = dice.shuffled(PARTS);
  for (const [i, part] of order.entries())
    yield round([`kill ${part}`, `freeze ${order[(i + 1) % order.length]}`], 2000);
  for (;;) {
    const parts = dice.shuffled(PARTS).slice(0, dice.oneOf([1, 1, 2, 3]));
    const faults = parts.map((part) => `${dice.oneOf(['kill', 'freeze'])} ${part}`);
    if (dice.share() < 0.2 && canFillDisk && !faults.includes('kill console'))
      faults.push('fill disk');
    // Some outlast the 10 s after which a silent link counts as lost.
    yield round(faults, dice.oneOf([1500, 5000, 14_000]));
  }
}
