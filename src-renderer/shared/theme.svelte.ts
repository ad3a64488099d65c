import { MediaQuery } from 'svelte/reactivity';

export type ThemeName = 'light' | 'dark';

const STORED = 'evolife.theme';
const prefersDark = new MediaQuery('(prefers-color-scheme: dark)');

class Theme {
  #chosen = $state(localStorage.getItem(STORED));
  /** Cached, because Chromium drops the change event of a query that is read just before it. */
  #system: ThemeName = $derived(prefersDark.current ? 'dark' : 'light');

  get name(): ThemeName {
    return this.#chosen === 'light' || this.#chosen === 'dark' ? this.#chosen : this.#system;
  }

  get other(): ThemeName {
    return this.name === 'dark' ? 'light' : 'dark';
  }

  /** Going back to the system's theme follows the system again. */
  toggle(): void {
    this.#chosen = this.other === this.#system ? 'system' : this.other;
    localStorage.setItem(STORED, this.#chosen);
  }
}

export const theme = new Theme();
