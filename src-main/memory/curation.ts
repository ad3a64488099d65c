import type { Changed, ChangedPlace } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import type { Place } from '../api/records.ts';
import { wrapAngle } from '../geometry/pose.ts';
import type { Floors } from './floors.ts';
import type { Journal } from './journal.ts';
import type { Places, PlaceState } from './places.ts';

type Edit = ValidInput<'places.edit'>['edits'][number];

const MAX_MERGED_PHOTOS = 16;

/** A yaw that is in range stays exactly as it was given. */
export const tidyYaw = (yaw: number): number => (Math.abs(yaw) > Math.PI ? wrapAngle(yaw) : yaw);

/** What vouching for a place changes: all doubt so far is answered. */
export const vouched = (): Partial<PlaceState> => ({
  reviewedAt: Date.now(),
  flag: null,
  expiresAt: null,
});

/** What operators do to places. Each call is one entry of the journal. */
export class Curation {
  readonly #places: Places;
  readonly #floors: Floors;
  readonly #journal: Journal;

  constructor(places: Places, floors: Floors, journal: Journal) {
    this.#places = places;
    this.#floors = floors;
    this.#journal = journal;
  }

  create({ floor, x, y, yaw, author, ...words }: ValidInput<'places.create'>): ChangedPlace {
    const floorId = this.#floors.named(floor).id;
    const { result, changeId } = this.#journal.record(author, `Added "${words.name}"`, () =>
      this.#places.create({
        ...words,
        floorId,
        pose: { x, y, yaw: tidyYaw(yaw) },
        origin: 'operator',
      }),
    );
    return { ...result, changeId };
  }

  editOne(edit: Edit, author: string): ChangedPlace {
    const { changeId } = this.edit([edit], author);
    return { ...this.#places.get(edit.id), changeId };
  }

  edit(edits: readonly Edit[], author: string): Changed {
    const { changeId } = this.#journal.record(author, summaryOf, () =>
      edits.map((edit) => this.#apply(edit)),
    );
    return { changeId };
  }

  merge({ into, ids, author }: ValidInput<'places.merge'>): ChangedPlace {
    const target = this.#places.listed(into);
    const others = [...new Set(ids)]
      .filter((id) => id !== into)
      .map((id) => this.#places.listed(id));
    const stranger = others.find(({ floor }) => floor !== target.floor);
    if (others.length === 0)
      throw new Refusal('invalid_input', 'ids: name a place other than the one that is kept');
    if (target.status === 'retired')
      throw new Refusal('conflict', `"${target.name}" is retired. Restore it first.`);
    if (stranger)
      throw new Refusal(
        'conflict',
        `"${stranger.name}" is on another floor than "${target.name}".`,
      );

    const what = others.length === 1 ? `"${others[0]!.name}"` : `${others.length} places`;
    const { changeId } = this.#journal.record(
      author,
      `Merged ${what} into "${target.name}"`,
      () => {
        const all = [target, ...others].map(({ id }) => this.#places.state(id));
        const names = uniqueBy(
          all.flatMap(({ name, aliases }) => [name, ...aliases]),
          (name) => name.toLowerCase(),
        );
        this.#places.change(into, {
          aliases: names.slice(1),
          description: all.find(({ description }) => description !== '')?.description ?? '',
          objects: [...new Set(all.flatMap(({ objects }) => objects))],
          photos: uniqueBy(
            all.flatMap(({ photos }) => photos),
            ({ hash }) => hash,
          ).slice(0, Math.max(MAX_MERGED_PHOTOS, target.photos.length)),
          requestIds: [...new Set(all.flatMap(({ requestIds }) => requestIds))],
          corrected: [...new Set([...all[0]!.corrected, 'name'])],
        });
        for (const { id } of others)
          this.#places.change(id, { status: 'merged', mergedInto: into, requestIds: [] });
      },
    );
    return { ...this.#places.get(into), changeId };
  }

  /** Returns what it did, in words. */
  #apply({ id, status, reason, ...fields }: Edit): Done {
    const old = this.#places.listed(id);
    const { name = old.name, description = old.description, aliases = old.aliases } = fields;
    const { x = old.x, y = old.y, yaw = old.yaw } = fields;
    const did = {
      Renamed: name !== old.name,
      Described: description !== old.description || aliases.join('\n') !== old.aliases.join('\n'),
      Moved: x !== old.x || y !== old.y || yaw !== old.yaw,
      Retired: status === 'retired' && (old.status === 'active' || Boolean(reason)),
      Restored: status === 'active' && old.status === 'retired',
    };
    const corrected = new Set(this.#places.state(id).corrected);
    if (did.Renamed) corrected.add('name');
    if (description !== old.description) corrected.add('description');
    this.#places.change(id, {
      ...{
        name,
        description,
        aliases: [...new Set(aliases)],
        x,
        y,
        yaw: tidyYaw(yaw),
        corrected: [...corrected],
      },
      ...(did.Moved && vouched()),
      ...(did.Retired && { status, retiredReason: reason === '' ? null : (reason ?? null) }),
      ...(did.Restored && { status, retiredReason: null, ...vouched() }),
    });
    return {
      old,
      name,
      reason,
      verbs: Object.entries(did).flatMap(([verb, isDone]) => (isDone ? verb : [])),
    };
  }
}

interface Done {
  old: Place;
  name: string;
  reason: string | undefined;
  verbs: string[];
}

function summaryOf(all: Done[]): string {
  const done = all.filter(({ verbs }) => verbs.length > 0);
  const [verb = 'Edited', ...others] = new Set(done.flatMap(({ verbs }) => verbs));
  const verbs = new Intl.ListFormat('en-GB').format([
    verb,
    ...others.map((other) => other.toLowerCase()),
  ]);
  const { old, name, reason } = done[0] ?? all[0]!;
  const why = verb === 'Retired' && reason ? `: ${reason}` : '';
  if (done.length > 1) return `${verbs} ${done.length} places${why}`;
  return `${verbs} "${old.name}"${name === old.name ? '' : `, now "${name}"`}${why}`;
}

const uniqueBy = <T>(items: T[], keyOf: (item: T) => string): T[] =>
  [...Map.groupBy(items, keyOf).values()].map((alike) => alike[0]!);
