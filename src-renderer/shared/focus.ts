import { tick } from 'svelte';

/**
 * An attachment: focuses its element, or the field in it that is marked `data-first`, and hands the
 * focus back when the element goes.
 */
export function borrowFocus(element: HTMLElement): () => void {
  const lender = document.activeElement;
  (element.querySelector<HTMLElement>('[data-first]') ?? element).focus();
  return () => {
    void tick().then(() => {
      if (lender instanceof HTMLElement && document.activeElement === document.body) lender.focus();
    });
  };
}

/** Focuses an element that may have yet to be drawn. */
export async function focusOn(selector: string): Promise<void> {
  await tick();
  document.querySelector<HTMLElement>(selector)?.focus();
}
