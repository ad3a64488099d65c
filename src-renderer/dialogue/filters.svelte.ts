import type { Input } from '../../src-main/api/methods.ts';
import type { Place, QuestionKind } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';
import { daysAfter, startOf } from '../insight/dates.ts';

/** What the dialogue is narrowed to. It outlives a visit to another tab. */
class Filters {
  text = $state('');
  robotId = $state<string | null>(null);
  kind = $state<QuestionKind | null>(null);
  place = $state.raw<Pick<Place, 'id' | 'name'> | null>(null);
  /** Dates, both included. Empty leaves that end open. */
  from = $state('');
  to = $state('');

  robot = $derived(live.robot(this.robotId));
  /** How many are set, the text apart. */
  count = $derived(
    [this.robot, this.kind, this.place, this.from || this.to].filter(Boolean).length,
  );

  get input(): Input<'dialogue.list'> {
    return {
      text: this.text.trim(),
      robotId: this.robot?.id,
      kind: this.kind ?? undefined,
      placeId: this.place?.id,
      since: this.from ? startOf(this.from) : undefined,
      until: this.to ? startOf(daysAfter(this.to, 1)) : undefined,
    };
  }

  clear(): void {
    this.robotId = this.kind = this.place = null;
    this.from = this.to = '';
  }
}

export const filters = new Filters();
