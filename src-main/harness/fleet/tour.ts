import type { MapKey } from '../../memory/maps.ts';
import type { Memory } from '../../memory/memory.ts';
import type { Readings, Robot } from '../../robot/robot.ts';
import { Surroundings } from '../surroundings.ts';

/** Maps a floor from what a hand-driven robot sees. The controls never wait for it. */
export class Tour {
  readonly map: MapKey;
  /** Resolves when the work in hand is done. */
  #surroundings: Promise<Surroundings>;
  #isBusy = false;
  #failure: { error: unknown } | null = null;

  constructor(robot: Robot, memory: Memory, map: MapKey) {
    this.map = map;
    this.#surroundings = this.#watched(Surroundings.of(robot, memory, map));
  }

  /** Readings that come while it is busy are left out. Throws if earlier ones could not be stored. */
  absorb(readings: Readings): void {
    if (this.#failure) throw this.#failure.error;
    if (this.#isBusy) return;
    this.#next(async (surroundings) => {
      await surroundings.absorb(readings);
      await surroundings.shareMapIfDue();
    });
  }

  end(): void {
    this.#next((surroundings) => surroundings.shareMap());
  }

  #next(work: (surroundings: Surroundings) => Promise<void>): void {
    this.#surroundings = this.#watched(
      this.#surroundings.then((surroundings) => work(surroundings).then(() => surroundings)),
    );
  }

  #watched<T>(work: Promise<T>): Promise<T> {
    this.#isBusy = true;
    work.then(
      () => (this.#isBusy = false),
      (error: unknown) => (this.#failure = { error }),
    );
    return work;
  }
}
