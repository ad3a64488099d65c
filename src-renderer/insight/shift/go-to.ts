import { aligning } from '../../alignment/aligning.svelte.ts';
import { focusOn } from '../../shared/focus.ts';
import { view } from '../../shared/view.svelte.ts';
import { insight } from '../insight.svelte.ts';

// The ways from the summary to where things are dealt with. Each takes the keyboard along.

const focusTabOf = (list: string) =>
  focusOn(`[role="tablist"][aria-label="${list}"] [aria-selected="true"]`);

export function goToInsight(tab: typeof insight.tab): void {
  insight.tab = tab;
  view.open('insight');
  void focusTabOf('Insight');
}

export function goToRobot(id: string): void {
  view.uncover();
  view.chooseRobot(id);
  void focusOn('ul[aria-labelledby="robots-title"] [aria-current="true"]');
}

export function goToMemory(tab: typeof view.memoryTab): void {
  view.uncover();
  view.memoryTab = tab;
  void focusTabOf('Memory');
}

export function goToAlignment(id: string): void {
  view.uncover();
  aligning.open(id);
}
