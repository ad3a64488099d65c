import { createSubscriber } from 'svelte/reactivity';

const everySecond = createSubscriber((update) => {
  const timer = setInterval(update, 1000);
  return () => clearInterval(timer);
});

/** The seconds since a moment. Markup that shows them keeps counting. */
export function secondsSince(time: number): number {
  everySecond();
  return Math.max(0, Date.now() - time) / 1000;
}

export function secondsUntil(time: number): number {
  everySecond();
  return Math.max(0, time - Date.now()) / 1000;
}
