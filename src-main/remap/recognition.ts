import { Refusal } from '../api/errors.ts';
import type { Result } from '../api/methods.ts';
import type { Floor } from '../api/records.ts';
import { prepare } from '../geometry/digest.ts';
import type { Grid } from '../geometry/grid.ts';
import { continues } from '../geometry/map-agreement.ts';
import { identifyInWorker } from '../geometry/matching/in-worker.ts';
import { ORIGIN } from '../geometry/pose.ts';
import { Line } from '../geometry/turns.ts';
import type { Fit, Localisation } from '../memory/alignments.ts';
import type { PersistentFrame } from '../memory/floors.ts';
import type { Memory } from '../memory/memory.ts';
import { CONSOLE, type Remap } from './remap.ts';

/** A robot's place is either plain, or hangs on an alignment that an operator may yet decide or take back. */
export type Recognised = Localisation | { alignmentId: string };

export interface Arrival {
  /** The robot's name. */
  source: string;
  frame: PersistentFrame | null;
  isGrowing: boolean;
}

/** Finds the floor that a map is of. A map that is clearly of none becomes a new floor. */
export class Recognition {
  readonly #memory: Memory;
  readonly #remap: Remap;
  readonly #closing: AbortSignal;
  readonly #line = new Line();

  constructor(memory: Memory, remap: Remap, closing: AbortSignal) {
    this.#memory = memory;
    this.#remap = remap;
    this.#closing = closing;
  }

  /** For a robot with no map. */
  byFrame(frame: PersistentFrame): Localisation {
    const { floors } = this.#memory;
    return { ...floors.mapOf((floors.inFrame(frame) ?? floors.add(frame)).id), transform: ORIGIN };
  }

  byMap(map: Grid, arrival: Arrival): Promise<Recognised> {
    // A map that is known waits for no other robot's to be matched.
    const known = this.#known(map, arrival.frame);
    return known ? Promise.resolve(known) : this.#inTurn(() => this.#recognise(map, arrival));
  }

  async match(map: Grid): Promise<Result<'floors.match'>> {
    const { floors, alignments } = this.#memory;
    await prepare(map);
    const known = this.#known(map, null);
    const stored = known && 'alignmentId' in known ? alignments.get(known.alignmentId) : null;
    const fit = stored
      ? {
          ...stored,
          verdict: stored.status === 'accepted' ? ('same' as const) : ('doubtful' as const),
        }
      : known && 'floorId' in known
        ? { ...known, verdict: 'same' as const, agreement: 1, reason: 'It is the very map.' }
        : await this.#identify(map, floors.list());
    if (!fit) {
      return {
        floor: null,
        transform: null,
        verdict: 'different',
        likeliest: null,
        agreement: 0,
        reason: 'It fits no stored floor.',
      };
    }
    const { floorId, transform, verdict, agreement, reason } = fit;
    const { name } = floors.get(floorId);
    const isClear = verdict === 'same';
    return {
      floor: isClear ? name : null,
      transform: isClear ? [transform.x, transform.y, transform.yaw] : null,
      likeliest: name,
      ...{ verdict, agreement, reason },
    };
  }

  /** Adds a floor, or gives one a new map. A floor that a robot brought with the same map only takes the name. */
  import(name: string, map: Grid, author: string): Promise<Floor> {
    return this.#inTurn(async () => {
      await prepare(map);
      const { floors, maps, alignments } = this.#memory;
      const namesake = floors.find(name);
      const same = maps.find(map);
      if (same && same.floorId === namesake?.id && !alignments.ofMap(map))
        return floors.rename(namesake.id, name, author);
      if (same && !namesake && !floors.isNamedByOperator(same.floorId))
        return floors.rename(same.floorId, name, author);
      if (same && same.floorId !== namesake?.id) {
        throw new Refusal(
          'conflict',
          `This map is already the floor "${floors.get(same.floorId).name}".`,
        );
      }
      if (!namesake || namesake.mapRevision === 0) {
        return this.#memory.together(() => {
          const { id } = floors.ensure(name);
          maps.publish(floors.mapOf(id), map);
          return floors.get(id);
        });
      }

      const earlier = alignments.ofMap(map);
      const fit = earlier ? null : await this.#identify(map, [namesake]);
      const unlike = {
        floorId: namesake.id,
        transform: ORIGIN,
        agreement: 0,
        reason: 'It fits nowhere on that floor.',
      };
      const { id, status, floorId, reason } =
        earlier ?? alignments.propose('a file', map, false, fit ?? unlike);
      if (floorId !== namesake.id || (status === 'pending' && fit?.verdict !== 'same')) {
        throw new Refusal(
          'conflict',
          `The floor "${namesake.name}" already has another map, and this one is not clearly of it. ${reason} Nothing has changed; align it in the console, or import it under another name.`,
        );
      }
      await this.#remap.accept({ id, asFloorMap: true, author });
      return floors.get(namesake.id);
    });
  }

  #known(map: Grid, frame: PersistentFrame | null): Recognised | null {
    const { floors, maps, alignments } = this.#memory;
    const alignment = alignments.ofMap(map);
    if (alignment) return { alignmentId: alignment.id };
    const key = maps.find(map);
    if (key && frame) floors.claimFrame(key.floorId, frame);
    return key && { ...key, transform: ORIGIN };
  }

  async #recognise(map: Grid, { source, frame, isGrowing }: Arrival): Promise<Recognised> {
    const { floors, maps, alignments } = this.#memory;
    const known = this.#known(map, frame);
    if (known) return known;

    const framed = frame && floors.inFrame(frame);
    const resumed = isGrowing ? (framed ?? (await this.#continued(map))) : undefined;
    if (resumed) return { ...floors.mapOf(resumed.id), transform: ORIGIN };
    const fit = framed
      ? {
          floorId: framed.id,
          transform: ORIGIN,
          agreement: 1,
          verdict: 'same',
          reason: "The robot declares that its frame is the floor's own.",
        }
      : await this.#identify(map, floors.list());
    if (!fit) {
      return this.#memory.together(() => {
        const key = floors.mapOf(floors.add(frame).id);
        if (isGrowing) maps.begin(key, map);
        else maps.publish(key, map);
        return { ...key, transform: ORIGIN };
      });
    }
    const { id } = alignments.propose(source, map, isGrowing, fit);
    if (fit.verdict === 'same')
      await this.#remap.accept({ id, author: CONSOLE, asFloorMap: framed ? true : undefined });
    return { alignmentId: id };
  }

  /** The floor whose map the same run of SLAM was making before a reconnect. */
  async #continued(map: Grid): Promise<Floor | undefined> {
    const { floors, maps } = this.#memory;
    for (const floor of floors.list()) {
      const key = floors.mapOf(floor.id);
      const stored = maps.isPublished(key) ? null : await maps.load(key);
      if (stored) await prepare(stored.known);
      if (stored && continues(stored.known, map, 'strictly')) return floor;
    }
    return undefined;
  }

  async #identify(
    map: Grid,
    among: readonly Floor[],
  ): Promise<(Fit & { verdict: 'same' | 'doubtful' | 'different' }) | null> {
    const { floors, maps } = this.#memory;
    const stored = among.flatMap(({ id }) => {
      const packed = maps.packed(floors.mapOf(id), 'published');
      return packed ? [{ id, packed }] : [];
    });
    const match = await identifyInWorker(map, stored, this.#closing);
    return match && { ...match, floorId: match.id };
  }

  /** Or two robots that bring the same new map at once would make two floors of it. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#line.join(() => {
      this.#closing.throwIfAborted();
      return work();
    });
  }
}
