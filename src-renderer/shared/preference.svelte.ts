/** A switch that this browser remembers, in all its tabs. */
export class Preference {
  readonly #key: string;
  readonly #isUsuallyOn: boolean;
  #stored: string | null;

  constructor(name: string, isUsuallyOn: boolean) {
    this.#key = `evolife.${name}`;
    this.#isUsuallyOn = isUsuallyOn;
    this.#stored = $state(localStorage.getItem(this.#key));
    addEventListener('storage', () => (this.#stored = localStorage.getItem(this.#key)));
  }

  get isOn(): boolean {
    return this.#stored === null ? this.#isUsuallyOn : this.#stored === 'on';
  }

  set isOn(isOn: boolean) {
    this.#stored = isOn ? 'on' : 'off';
    localStorage.setItem(this.#key, this.#stored);
  }
}
