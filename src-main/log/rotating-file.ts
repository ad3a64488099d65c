import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

export interface Rotation {
  bytesEach: number;
  files: number;
}

/** `console.jsonl`, with older lines in `console.1.jsonl` and so on. It never throws. */
export class RotatingFile {
  readonly #folder: string;
  readonly #rotation: Rotation;
  /** A kill or a full disk may have left half a line. */
  #mayBeTorn = true;

  constructor(folder: string, rotation: Rotation) {
    this.#folder = folder;
    this.#rotation = rotation;
  }

  /** Unbuffered, so that the last line before a crash is there. Returns whether it was written. */
  append(line: string): boolean {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      const size = this.#sizeOf(0) ?? 0;
      const text = `${line}\n`;
      if (size + Buffer.byteLength(text) >= this.#rotation.bytesEach) this.#rotate();
      else if (this.#mayBeTorn && size > 0 && !endsWithNewline(this.#path(0), size))
        appendFileSync(this.#path(0), '\n');
      appendFileSync(this.#path(0), text, { mode: 0o600 });
      this.#mayBeTorn = false;
    } catch {
      this.#mayBeTorn = true;
    }
    return !this.#mayBeTorn;
  }

  #rotate(): void {
    for (let age = this.#rotation.files - 1; age > 0; age--) {
      if (this.#sizeOf(age - 1) !== undefined) renameSync(this.#path(age - 1), this.#path(age));
    }
  }

  #sizeOf(age: number): number | undefined {
    return statSync(this.#path(age), { throwIfNoEntry: false })?.size;
  }

  #path(age: number): string {
    return join(this.#folder, age === 0 ? 'console.jsonl' : `console.${age}.jsonl`);
  }
}

const endsWithNewline = (path: string, size: number): boolean =>
  readFileSync(path).toString('latin1', size - 1) === '\n';
