import { Alignment, type AlignmentPreview, type Changed } from '../api/curation.ts';
import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import { digestOf, prepare } from '../geometry/digest.ts';
import type { Grid } from '../geometry/grid.ts';
import { transformFromPairs } from '../geometry/matching/align.ts';
import { refineInWorker } from '../geometry/matching/in-worker.ts';
import { unpackGridAside } from '../geometry/packed-grid.ts';
import { distance, fromFrame, ORIGIN } from '../geometry/pose.ts';
import { placed, type StoredAlignment } from '../memory/alignments.ts';
import type { MapKey } from '../memory/maps.ts';
import type { Memory } from '../memory/memory.ts';
import { placesOnMap } from './moved-places.ts';

/** The walls may move an operator's points this many metres; any further, and they meant something else. */
const SNAP_REACH = 1.5;
/** A map that knows this much more of a floor than the floor's own takes its place. */
const FULLER = 1.2;

/** Who accepts an alignment that no operator was asked about. */
export const CONSOLE = 'The console';

/** Leaves out what only the store needs. */
export const describe = (alignment: StoredAlignment): Alignment => Alignment.parse(alignment);

/** Previewing, accepting and taking back alignments. No place is ever moved or lost by one. */
export class Remap {
  readonly #memory: Memory;
  readonly #closing: AbortSignal;

  constructor(memory: Memory, closing: AbortSignal) {
    this.#memory = memory;
    this.#closing = closing;
  }

  async preview({
    id,
    floor: name,
    pairs,
    snap,
  }: ValidInput<'alignments.preview'>): Promise<AlignmentPreview> {
    const { alignments, floors, places, surveys } = this.#memory;
    const alignment = alignments.get(id);
    const floor = floors.named(name ?? alignment.floor);
    const map = await this.#mapOf(id);
    const old = await this.#mapToCompare(alignment, floor.id);
    let { transform, agreement, reason } = alignment;
    // A file that fits nowhere on the floor that it was imported to waits too, with no agreement.
    let verdict: AlignmentPreview['verdict'] =
      alignment.status === 'accepted' ? 'same' : agreement > 0 ? 'doubtful' : 'different';

    if (pairs ?? floor.id !== alignment.floorId) {
      const guess = pairs ? transformFromPairs(pairs) : transform;
      const fit = old && (await refineInWorker(map, old, guess, this.#closing));
      const isNear =
        fit &&
        (pairs ?? []).every(
          (pair) => distance(fromFrame(fit.transform, pair.map), pair.floor) < SNAP_REACH,
        );
      transform = snap && isNear && fit.verdict !== 'different' ? fit.transform : guess;
      ({ agreement, reason, verdict } = isNear
        ? fit
        : {
            agreement: 0,
            reason: 'The walls do not agree near those points.',
            verdict: 'different',
          });
    }
    const active = places.search('', { floorId: floor.id });
    return {
      floor: floor.name,
      transform,
      agreement,
      reason,
      verdict,
      places: await placesOnMap(active, map, old, transform, surveys),
    };
  }

  async accept(input: ValidInput<'alignments.accept'>): Promise<Alignment & Changed> {
    const { alignments, floors, maps, places, surveys, journal } = this.#memory;
    const { id, asFloorMap, author } = input;
    const before = alignments.get(id);
    const floor = floors.named(input.floor ?? before.floor);
    const { transform = before.transform } = input;
    const isAsProposed =
      floor.id === before.floorId && JSON.stringify(transform) === JSON.stringify(before.transform);
    if (before.status === 'accepted' && !isAsProposed) {
      throw new Refusal(
        'conflict',
        'That alignment has been accepted. Roll it back before laying the map otherwise.',
      );
    }
    const map = await this.#mapOf(id);
    const old = await this.#mapToCompare(before, floor.id);
    await Promise.all([prepare(map), old && prepare(old)]);
    // A map that is half made, or one that robots drew with the furniture in, says little about places.
    const isTelling =
      before.status === 'pending' && !before.isGrowing && maps.isPublished(floors.mapOf(floor.id));
    const moved = isTelling
      ? await placesOnMap(places.search('', { floorId: floor.id }), map, old, transform, surveys)
      : [];
    const fit =
      isAsProposed || !old ? before : await refineInWorker(map, old, transform, this.#closing);
    this.#closing.throwIfAborted();
    if (alignments.get(id).status !== before.status)
      throw new Refusal('conflict', 'Somebody else has just decided that alignment.');

    const summary =
      before.status === 'pending'
        ? `Aligned the map from ${before.source} with "${floor.name}"`
        : `Made the map from ${before.source} that of "${floor.name}"`;
    const { changeId } = journal.record(author, summary, () => {
      const shown = floors.mapOf(floor.id);
      const isFuller =
        !old ||
        !maps.isPublished(shown) ||
        digestOf(map).knownArea > FULLER * digestOf(old).knownArea;
      let key: MapKey = { floorId: floor.id, mapVersion: before.mapVersion ?? shown.mapVersion };
      if (before.status === 'pending') {
        if (!before.isGrowing) key = maps.add(floor.id, placed(map, transform));
        const reason = isAsProposed ? before.reason : `Laid by ${author}.`;
        alignments.change(id, {
          ...key,
          status: 'accepted',
          transform,
          agreement: fit.agreement,
          reason,
          isAutomatic: author === CONSOLE,
        });
      }
      if (asFloorMap ?? (before.status === 'pending' && isFuller))
        floors.change(floor.id, { mapVersion: key.mapVersion });
      for (const { id: placeId, doubt } of moved)
        if (doubt) places.change(placeId, { flag: doubt });
    });
    return { ...describe(alignments.get(id)), changeId };
  }

  async newFloor({
    id,
    name,
    author,
  }: ValidInput<'alignments.newFloor'>): Promise<Alignment & Changed> {
    const { alignments, floors, maps, journal } = this.#memory;
    const map = await this.#mapOf(id);
    await prepare(map);
    this.#closing.throwIfAborted();
    const { status, source, isGrowing } = alignments.get(id);
    if (status === 'accepted')
      throw new Refusal('conflict', 'That alignment has been accepted. Roll it back first.');
    if (floors.find(name)) throw new Refusal('conflict', `There is a floor "${name}" already.`);
    const { changeId } = journal.record(
      author,
      `Made the map from ${source} the new floor "${name}"`,
      () => {
        const key = floors.mapOf(floors.ensure(name).id);
        if (isGrowing) maps.begin(key, map);
        else maps.publish(key, map);
        const reason = `${author} said that it is a floor of its own.`;
        alignments.change(id, {
          ...key,
          status: 'accepted',
          transform: ORIGIN,
          agreement: 1,
          reason,
          isAutomatic: false,
        });
      },
    );
    return { ...describe(alignments.get(id)), changeId };
  }

  /** Undoes the acceptance, and with it any later choice of the map as the floor's own. */
  rollBack(id: string, author: string): Alignment & Changed {
    const { alignments, floors, journal } = this.#memory;
    const alignment = alignments.get(id);
    const [acceptance] = journal.list({ limit: 1, subjectId: id });
    if (alignment.status !== 'accepted' || !acceptance)
      throw new Refusal('conflict', 'That alignment is pending already.');
    const changeId = this.#memory.together(() => {
      const shownBy = (change: { id: string; undoneBy: string | null }): boolean =>
        !change.undoneBy &&
        journal
          .replacedBy(change.id)
          .some(({ kind, after }) => kind === 'floor' && after.mapVersion === alignment.mapVersion);
      const showing = alignment.isFloorMap
        ? journal.list({ limit: 100, subjectId: floors.get(alignment.floorId).id }).find(shownBy)
        : undefined;
      if (showing && showing.id !== acceptance.id) journal.undo(showing.id, author);
      return journal.undo(acceptance.id, author).id;
    });
    return { ...describe(alignments.get(id)), changeId };
  }

  discard(id: string): void {
    const { alignments, journal } = this.#memory;
    if (
      alignments.get(id).status === 'accepted' ||
      journal.list({ limit: 1, subjectId: id }).length > 0
    ) {
      throw new Refusal('conflict', 'That alignment is in the journal, and so must stay.');
    }
    alignments.discard(id);
  }

  #mapOf(alignmentId: string): Promise<Grid> {
    return unpackGridAside(this.#memory.alignments.packedMap(alignmentId));
  }

  /** The floor's map, or the one before it if the floor is shown by the very map in question. */
  async #mapToCompare(
    { isFloorMap, floorId: alignedTo }: StoredAlignment,
    floorId: string,
  ): Promise<Grid | null> {
    const { floors, maps } = this.#memory;
    const { mapVersion } = floors.mapOf(floorId);
    const isItself = isFloorMap && alignedTo === floorId && mapVersion > 1;
    const stored = await maps.load({ floorId, mapVersion: isItself ? mapVersion - 1 : mapVersion });
    return stored && (stored.published ?? stored.known);
  }
}
