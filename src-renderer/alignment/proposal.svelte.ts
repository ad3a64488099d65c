import type { Alignment, AlignmentPreview } from '../../src-main/api/curation.ts';
import { messageOf } from '../../src-main/api/errors.ts';
import type { Input } from '../../src-main/api/methods.ts';
import type { Point } from '../../src-main/api/records.ts';
import { call } from '../client/http.ts';
import { live } from '../client/live.svelte.ts';

const NO_POINTS = [null, null];

/** How the operator would lay a map, and what would come of it. Make it while a component starts. */
export class Proposal {
  #chosenFloorId = $state<string | null>(null);
  readonly #alignment: () => Alignment;

  onMap = $state.raw<(Point | null)[]>(NO_POINTS);
  onFloor = $state.raw<(Point | null)[]>(NO_POINTS);
  snap = $state(true);
  /** Always of the proposal as it stands, so that what is accepted is what was seen. */
  preview = $state.raw<AlignmentPreview>();
  error = $state<string | null>(null);
  /** Whether the operator stands by this preview, although its walls do not agree. */
  insists = $state(false);

  floor = $derived.by(
    () =>
      live.floors.find(({ id }) => id === this.#chosenFloorId) ??
      live.floors.find(({ name }) => name === this.#alignment().floor),
  );
  pairs = $derived.by(() => {
    const pairs = this.onMap.flatMap((map, index) => {
      const floor = this.onFloor[index];
      return map && floor ? { map, floor } : [];
    });
    return pairs.length === NO_POINTS.length ? pairs : undefined;
  });

  constructor(alignment: () => Alignment) {
    this.#alignment = alignment;
    // As text, so that an equal proposal does not count as a change.
    const wanted = $derived.by(() => {
      const { id, transform } = alignment();
      const input = { id, floor: this.floor?.name, pairs: this.pairs, snap: this.snap };
      return JSON.stringify([input, this.pairs ? null : transform, live.snapshots]);
    });
    $effect(() => {
      const [input] = JSON.parse(wanted) as [Input<'alignments.preview'>];
      const outdating = new AbortController();
      const { signal } = outdating;
      this.preview = undefined;
      this.error = null;
      this.insists = false;
      call('alignments.preview', input, signal).then(
        (preview) => signal.aborted || (this.preview = preview),
        (refusal: unknown) => signal.aborted || (this.error = messageOf(refusal)),
      );
      return () => outdating.abort();
    });
  }

  chooseFloor(id: string): void {
    this.#chosenFloorId = id;
    this.onFloor = NO_POINTS;
  }

  forgetPoints(): void {
    this.onMap = this.onFloor = NO_POINTS;
  }
}
