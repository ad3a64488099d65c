const STORED = 'evolife.operator';
const UNNAMED = 'Operator';

/** Who is at this browser, for the journal and for answers. */
class Operator {
  #given = $state(localStorage.getItem(STORED) ?? '');

  constructor() {
    // Another tab may change it.
    addEventListener('storage', () => (this.#given = localStorage.getItem(STORED) ?? ''));
  }

  /** As typed; empty until somebody gives one. */
  get given(): string {
    return this.#given;
  }

  set given(name: string) {
    this.#given = name;
    localStorage.setItem(STORED, name);
  }

  get name(): string {
    return this.#given.trim() || UNNAMED;
  }
}

export const operator = new Operator();
