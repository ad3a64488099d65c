import { untrack } from 'svelte';
import type { Export, ExportFormat } from '../../src-main/api/replay-methods.ts';
import { Action } from '../client/action.svelte.ts';
import { call, request } from '../client/http.ts';
import { inLane } from '../client/lanes.ts';
import { live } from '../client/live.svelte.ts';
import { query } from '../client/query.svelte.ts';

/** Through a blob, because a link cannot send the token. */
async function download({ id, fileName }: Export): Promise<void> {
  const fetching = async () => (await request(`exports/${id}`)).blob();
  const href = URL.createObjectURL(await inLane('exports', new AbortController().signal, fetching));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

/** The console's exports. One that is started here is saved as soon as it is done. */
export class Exporting {
  readonly action = new Action();
  #awaited = $state.raw<string[]>([]);
  readonly #listed = query(
    'exports.list',
    () => ({}),
    () => live.changes.exports,
  );

  constructor() {
    $effect(() => {
      const done = this.all.find(
        ({ id, status }) => status === 'done' && this.#awaited.includes(id),
      );
      if (!done) return;
      this.#awaited = this.#awaited.filter((id) => id !== done.id);
      untrack(() => this.save(done));
    });
  }

  get all(): Export[] {
    return this.#listed.value ?? [];
  }

  start(taskId: string, format: ExportFormat, speed: number): void {
    void this.action.run(async () => {
      const { id } = await call('exports.create', { taskId, format, speed });
      this.#awaited = [...this.#awaited, id];
    });
  }

  save(job: Export): void {
    void this.action.runNow(() => download(job));
  }

  cancel({ id }: Export): void {
    void this.action.runNow(() => call('exports.cancel', { id }));
  }
}
