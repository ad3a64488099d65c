import { tick } from 'svelte';
import { view } from '../shared/view.svelte.ts';

const cardElements = () => [...document.querySelectorAll<HTMLElement>('#help-queue article')];

function focusOn(card: HTMLElement | undefined): void {
  (card ?? document.getElementById('help-queue'))?.focus({
    preventScroll: true,
    focusVisible: true,
  });
  card?.scrollIntoView({ block: 'nearest' });
}

/** Closes whatever covers the queue, and gives the keyboard to a card: by default the oldest. */
export async function goToCard(requestId?: string): Promise<void> {
  view.uncover();
  await tick();
  const cards = cardElements();
  focusOn(cards.find(({ dataset }) => dataset.request === requestId) ?? cards[0]);
}

/** To the next card or the one before, coming round at either end. */
export function stepThroughCards(step: 1 | -1): void {
  const cards = cardElements();
  const present = cards.findIndex((card) => card.contains(document.activeElement));
  focusOn(cards.at((present < 0 ? Math.min(step, 0) : present + step) % cards.length));
}
