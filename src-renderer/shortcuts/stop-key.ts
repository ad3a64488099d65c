import { latch, stop } from '../shared/latch.ts';

/** Call it before anything else listens, so that nothing can keep the key from it or also act on Escape. */
export function hearStopKey(): void {
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape' || !event.shiftKey) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (!event.repeat) void stop(latch);
    },
    { capture: true },
  );
}
