import { isDeepStrictEqual } from 'node:util';

/** What the console has acknowledged, and so must have for ever. */
export class Ledger {
  readonly #call;
  readonly #promises = [];

  constructor(call) {
    this.#call = call;
  }

  get size(): number {
    return this.#promises.length;
  }

  async place(input) {
    const { id } = await this.#call('places.create', input);
    const { name, x, y } = input;
    this.#keep('places.get', id, { name, x, y }, ({ name, x, y }) => ({ name, x, y }));
    return id;
  }

  async task(input) {
    const { id } = await this.#call('tasks.create', input);
    this.#keep('tasks.get', id, input.goal, ({ goal }) => goal);
    return id;
  }

  async answer(id, text) {
    await this.#call('help.answer', { id, text });
    this.#keep('help.get', id, text, ({ answer }) => answer?.text);
  }

  ending({ id, status }) {
    this.#keep('tasks.get', id, status, ({ status }) => status);
  }

  /** The first thing that is missing or changed, among the newest `count`. */
  async loss(count = this.size): Promise<string | null> {
    for (const { method, id, promised, read } of this.#promises.slice(-count)) {
      const found = await this.#call(method, { id }).then(read, ({ message }) => message);
      if (!isDeepStrictEqual(found, promised))
        return `${id} was acknowledged as ${JSON.stringify(promised)}, and now: ${JSON.stringify(found)}`;
    }
    return null;
  }

  #keep(method, id, promised, read) {
    this.#promises.push({ method, id, promised, read });
  }
}
