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
