import { MediaQuery } from 'svelte/reactivity';

export type ThemeName = 'light' | 'dark';

const STORED = 'evolife.theme';
const prefersDark = new MediaQuery('(prefers-color-scheme: dark)');
const systemTheme = (): ThemeName => (prefersDark.current ? 'dark' : 'light');

class Theme {
  #chosen = $state(localStorage.getItem(STORED));

  get name(): ThemeName {
    return this.#chosen === 'light' || this.#chosen === 'dark' ? this.#chosen : systemTheme();
  }

  get other(): ThemeName {
    return this.name === 'dark' ? 'light' : 'dark';
  }

  /** Going back to the system's theme follows the system again. */
  toggle(): void {
    this.#chosen = this.other === systemTheme() ? 'system' : this.other;
    localStorage.setItem(STORED, this.#chosen);
  }
}

export const theme = new Theme();
