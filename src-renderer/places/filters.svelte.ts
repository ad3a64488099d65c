import type { Input } from '../../src-main/api/methods.ts';
import { live } from '../client/live.svelte.ts';
import { poseOf } from '../map/robots.ts';
import { view } from '../shared/view.svelte.ts';

/** So that a moving robot does not start a search with every step. */
const toHalfMetre = (metres: number): number => Math.round(metres * 2) / 2;

/** What the list of places is narrowed to. It outlives a visit to another tab. */
class Filters {
  text = $state('');
  status = $state<'active' | 'retired' | 'any'>('active');
  floorId = $state<string | null>(null);
  /** Metres from the chosen robot. */
  within = $state<number | null>(null);

  /** Where distances are measured from, if the chosen robot's place is known. */
  origin = $derived.by(() => {
    const { robot } = view;
    const pose = robot && poseOf(robot);
    if (!pose || robot.floor === null) return null;
    return { floor: robot.floor, x: toHalfMetre(pose.x), y: toHalfMetre(pose.y) };
  });

  near = $derived(this.origin && this.within ? { ...this.origin, within: this.within } : undefined);
  /** A distance means something only on the robot's own floor. */
  floor = $derived(
    live.floors.find(({ id, name }) =>
      this.near ? name === this.near.floor : id === this.floorId,
    ),
  );

  get input(): Input<'places.search'> {
    return { text: this.text, status: this.status, floor: this.floor?.name, near: this.near };
  }

  /** Changes when the operator asks for something else, but not when the robot moves. */
  get question(): string {
    return JSON.stringify([this.text, this.status, this.floorId, this.within]);
  }

  widen(): void {
    this.status = 'any';
    this.floorId = this.within = null;
  }
}

export const filters = new Filters();
