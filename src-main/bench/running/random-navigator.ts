import type { Choice, Navigator } from '../../harness/navigator.ts';
import type { Dice } from '../dice.ts';

const ODDS = { stop: 0.02, left: 0.15, right: 0.15 };

/** The floor that any Navigator should beat: single moves, mostly forward, until it happens to stop. */
export function randomNavigator(dice: Dice): Navigator {
  const choose = (): Choice => {
    const roll = dice.share();
    if (roll < ODDS.stop)
      return { tool: 'stop', input: { result: 'arrived', summary: 'It stopped by chance.' } };
    const turn = roll < ODDS.stop + ODDS.left ? 'left' : 'right';
    const isTurn = roll < ODDS.stop + ODDS.left + ODDS.right;
    return { tool: 'move', input: { direction: isTurn ? turn : 'forward' } };
  };
  return {
    name: 'Random policy',
    kind: 'built-in',
    takeOver: () => ({ decide: () => Promise.resolve(choose()) }),
  };
}
