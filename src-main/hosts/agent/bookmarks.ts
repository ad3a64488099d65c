import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Holds what an agent's commands keep about a task. */
export const taskFolder = (dataDirectory: string, taskId: string): string =>
  join(dataDirectory, 'agents', taskId);

/**
 * For each task, the last turn that reached the agent. The console knows only what it sent, and the
 * process that should have passed it on may have been killed, so this is kept on disk.
 */
export class Bookmarks {
  readonly #dataDirectory: string;
  readonly #reader: string;

  /** Each `reader` has its own, so that looking on with one command does not mislead the other. */
  constructor(dataDirectory: string, reader: 'tool' | 'mcp') {
    this.#dataDirectory = dataDirectory;
    this.#reader = reader;
  }

  get(taskId: string): number | undefined {
    const file = this.#file(taskId);
    return (existsSync(file) && Number(readFileSync(file, 'utf8'))) || undefined;
  }

  set(taskId: string, turn: number): void {
    const file = this.#file(taskId);
    const draft = `${file}.${process.pid}`;
    mkdirSync(taskFolder(this.#dataDirectory, taskId), { recursive: true });
    writeFileSync(draft, String(turn));
    renameSync(draft, file);
  }

  #file(taskId: string): string {
    return join(taskFolder(this.#dataDirectory, taskId), `${this.#reader}.turn`);
  }
}
