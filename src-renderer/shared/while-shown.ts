import { onDestroy } from 'svelte';

/**
 * For a step that follows a reply, such as closing a dialog. It does nothing once the calling
 * component has gone, since it would act on whatever the operator has opened since.
 */
export function whileShown<Args extends unknown[]>(
  step: (...args: Args) => unknown,
): (...args: Args) => void {
  let isShown = true;
  onDestroy(() => (isShown = false));
  return (...args) => {
    if (isShown) step(...args);
  };
}
