import { messageOf } from '../../src-main/api/errors.ts';
import type { ImportPreview } from '../../src-main/api/exchange-methods.ts';
import type { Input } from '../../src-main/api/methods.ts';
import { PLACE_FILE_MEGABYTES, placeFileText } from '../../src-main/api/place-file.ts';
import { Action } from '../client/action.svelte.ts';
import { call } from '../client/http.ts';

/** One file on its way in: previewed, then imported, and perhaps undone. */
export class Importing {
  readonly writing = new Action();
  file = $state.raw<File | null>(null);
  preview = $state.raw<ImportPreview | null>(null);
  /** Why there is no preview. */
  problem = $state<string | null>(null);
  /** Set once the file has been imported. */
  changeId = $state<string | null>(null);
  wasUndone = $state(false);
  #previewed: Input<'places.previewImport'> | null = null;
  #reading = new AbortController();

  get canImport(): boolean {
    const { preview } = this;
    return preview !== null && preview.errors.length === 0 && preview.added + preview.updated > 0;
  }

  /** With no floor, each row names its own. */
  async look(file: File, floor: string | undefined): Promise<void> {
    this.#reading.abort();
    const { signal } = (this.#reading = new AbortController());
    this.writing.dismiss();
    this.file = file;
    this.preview = this.problem = this.changeId = null;
    this.wasUndone = false;
    try {
      if (file.size > PLACE_FILE_MEGABYTES * 2 ** 20)
        throw new Error(`${file.name} is over the limit of ${PLACE_FILE_MEGABYTES} MB.`);
      const text = placeFileText(new Uint8Array(await file.arrayBuffer()), file.name);
      const input = { text, fileName: file.name, floor };
      this.preview = await call('places.previewImport', input, signal);
      this.#previewed = input;
    } catch (error) {
      if (!signal.aborted) this.problem = messageOf(error);
    }
  }

  commit(): Promise<void> {
    return this.writing.run(async () => {
      const { changeId, ...outcome } = await call('places.import', this.#previewed!);
      this.preview = outcome;
      this.changeId = changeId;
      this.wasUndone = false;
    });
  }

  undo(): Promise<void> {
    return this.writing.run(async () => {
      await call('journal.undo', { id: this.changeId! });
      this.changeId = null;
      this.wasUndone = true;
    });
  }
}
