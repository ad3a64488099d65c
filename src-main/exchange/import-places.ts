import { Refusal } from '../api/errors.ts';
import { describeImportError, type ImportPreview } from '../api/exchange-methods.ts';
import type { Result, ValidInput } from '../api/methods.ts';
import { PLACE_FILE_MEGABYTES } from '../api/place-file.ts';
import { Line } from '../geometry/turns.ts';
import type { Memory } from '../memory/memory.ts';
import type { PlaceFacts } from '../memory/place-batches.ts';
import { MAX_ERRORS, readPlaceRows, type PlaceRow } from './place-rows.ts';
import { planImport, type Step } from './plan.ts';

const ERRORS_NAMED = 20;

type PlaceFile = ValidInput<'places.previewImport'>;

/** Brings files of places into the memory, all or nothing. */
export class PlaceImport {
  readonly #memory: Memory;
  readonly #line = new Line();

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  async preview(file: PlaceFile): Promise<ImportPreview> {
    return (await this.#plan(file)).preview;
  }

  /** One at a time, or the same file sent twice at once would add its places twice. */
  run(input: ValidInput<'places.import'>): Promise<Result<'places.import'>> {
    return this.#line.join(() => this.#import(input));
  }

  async #plan({ text, fileName, floor }: PlaceFile) {
    if (Buffer.byteLength(text) > PLACE_FILE_MEGABYTES * 2 ** 20)
      throw new Refusal('too_large', `A file of places may be ${PLACE_FILE_MEGABYTES} MB at most.`);
    const file = await readPlaceRows(text, fileName);
    const steps = await planImport(this.#memory, file, floor);
    const { add = [], update = [], leave = [] } = Object.groupBy(steps, ({ action }) => action);
    const preview: ImportPreview = {
      added: add.length,
      updated: update.length,
      left: leave.length,
      rows: steps.map(({ row, name, action, placeId, note, warning }) => {
        return { row, name, action, placeId, note, warning };
      }),
      errors: file.errors,
      warnings: file.warnings,
    };
    return { add, update, preview };
  }

  async #import({ author, ...file }: ValidInput<'places.import'>) {
    const { floors, batches, journal } = this.#memory;
    const { add, update, preview } = await this.#plan(file);
    if (preview.errors.length > 0) throw refusalOf(preview);

    const floorNames = new Set(add.map(({ floor }) => floor));
    const floorIds = new Map([...floorNames].map((name) => [name, floors.ensure(name).id]));
    const staged = await batches.stage(
      add.map(({ source, floor }) => ({ ...factsOf(source), floorId: floorIds.get(floor)! })),
    );
    const { changeId } = journal.record(author, summaryOf(preview, file.fileName), () => {
      batches.admit(staged);
      if (update.length > 0) this.#update(update, author);
    });
    return { ...preview, changeId };
  }

  /** As an operator's edits, which no Navigator will overwrite. */
  #update(steps: readonly Step[], author: string): void {
    const { curation, places } = this.#memory;
    for (const { placeId, changes } of steps) {
      const { objects, retiredReason, status, ...fields } = changes!;
      const retirement = status && { status: 'retired' as const, reason: retiredReason ?? '' };
      curation.edit([{ id: placeId!, ...fields, ...retirement }], author);
      if (objects) places.change(placeId!, { objects });
    }
  }
}

function factsOf(row: PlaceRow): PlaceFacts {
  const { name, x, y, yaw = 0, description = '', aliases = [], objects = [] } = row;
  const { status = 'active' } = row;
  const retiredReason = status === 'retired' ? (row.retiredReason ?? null) : null;
  return { name, x, y, yaw, description, aliases, objects, status, retiredReason };
}

function summaryOf({ added, updated }: ImportPreview, fileName = 'a file'): string {
  const count = added + updated;
  const split = updated > 0 ? `: ${added} added, ${updated} updated` : '';
  return `Imported ${count} ${count === 1 ? 'place' : 'places'} from ${fileName}${split}`;
}

function refusalOf({ errors }: ImportPreview): Refusal {
  const named = errors.slice(0, ERRORS_NAMED).map(describeImportError);
  const others = errors.length - named.length;
  const atLeast = errors.length >= MAX_ERRORS ? 'at least ' : '';
  const rest = others > 0 ? [`A preview lists ${atLeast}${others} more.`] : [];
  return new Refusal('invalid_file', ['Nothing was imported.', ...named, ...rest].join(' '));
}
