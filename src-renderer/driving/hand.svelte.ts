import { SvelteSet } from 'svelte/reactivity';
import type { Motion } from './controls.svelte.ts';

/** By position, so that WASD is the same four keys on every layout. */
const KEYS = {
  forward: ['ArrowUp', 'KeyW'],
  back: ['ArrowDown', 'KeyS'],
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
};

/** Whether a key is meant for the robot, and not for the part of the page that has the focus. */
function isForDriving({ code, target }: KeyboardEvent): boolean {
  const isWithin = (selector: string): boolean =>
    target instanceof Element && target.closest(selector) !== null;
  if (!Object.values(KEYS).flat().includes(code) || isWithin('input, textarea, select'))
    return false;
  return !(code.startsWith('Arrow') && isWithin('[role=application], [role=tablist]'));
}

/** What the operator is holding down. */
export class Hand {
  /** The pointer that holds the stick, and how far it pushes. */
  stick = $state.raw<{ pointerId: number; motion: Motion } | null>(null);
  readonly #keys = new SvelteSet<string>();

  readonly motion: Motion = $derived(
    this.stick?.motion ?? {
      forward: this.#holds(KEYS.forward) - this.#holds(KEYS.back),
      turn: this.#holds(KEYS.left) - this.#holds(KEYS.right),
    },
  );

  press(event: KeyboardEvent): void {
    // A shortcut can swallow the release of a key that is down.
    if (event.ctrlKey || event.metaKey || event.altKey) this.letGo();
    else if (isForDriving(event)) {
      event.preventDefault();
      // A repeat is no fresh press: the key may have been down since before a Stop.
      if (!event.repeat) this.#keys.add(event.code);
    }
  }

  lift({ code }: KeyboardEvent): void {
    this.#keys.delete(code);
  }

  letGo(): void {
    this.#keys.clear();
    this.stick = null;
  }

  #holds(codes: string[]): number {
    return Number(codes.some((code) => this.#keys.has(code)));
  }
}
