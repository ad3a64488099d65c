import { tick } from 'svelte';
import { aligning } from '../../alignment/aligning.svelte.ts';
import { setup } from '../../setup/setup.svelte.ts';
import { view, type OpenDialog } from '../../shared/view.svelte.ts';
import { insight } from '../insight.svelte.ts';

// The ways from the summary to where things are dealt with. Each takes the keyboard along.

function uncover(): void {
  view.uncover();
  aligning.close();
  setup.subject = null;
}

async function focus(selector: string): Promise<void> {
  await tick();
  document.querySelector<HTMLElement>(selector)?.focus();
}

const focusTabOf = (list: string) =>
  focus(`[role="tablist"][aria-label="${list}"] [aria-selected="true"]`);

export function goToDialog(dialog: OpenDialog): void {
  uncover();
  view.dialog = dialog;
}

export function goToInsight(tab: typeof insight.tab): void {
  insight.tab = tab;
  goToDialog('insight');
  void focusTabOf('Insight');
}

export function goToQuestion(index: number): void {
  uncover();
  void focus(`#help-queue article:nth-of-type(${index + 1}) input[aria-label="Your answer"]`);
}

export function goToRobot(id: string): void {
  uncover();
  view.chooseRobot(id);
  void focus('ul[aria-labelledby="robots-title"] [aria-current="true"]');
}

export function goToMemory(tab: typeof view.memoryTab): void {
  uncover();
  view.memoryTab = tab;
  void focusTabOf('Memory');
}

export function goToAlignment(id: string): void {
  uncover();
  aligning.open(id);
}

export function goToStorage(): void {
  view.settingsTab = 'Storage';
  goToDialog('settings');
}
