import { Line } from '../../geometry/turns.ts';
import type { MapKey } from '../../memory/maps.ts';
import type { Memory } from '../../memory/memory.ts';
import type { Readings, Robot } from '../../robot/robot.ts';
import { Surroundings } from '../surroundings.ts';

/** Maps a floor from what a hand-driven robot sees. The controls never wait for it. */
export class Tour {
  readonly map: MapKey;
  readonly #surroundings: Promise<Surroundings>;
  readonly #line = new Line();
  #failure: { error: unknown } | null = null;
  readonly #fail = (error: unknown) => (this.#failure = { error });

  constructor(robot: Robot, memory: Memory, map: MapKey) {
    this.map = map;
    this.#surroundings = this.#line.join(() => Surroundings.of(robot, memory, map));
    this.#surroundings.catch(this.#fail);
  }

  /** Readings that come while it is busy are left out. Throws if earlier ones could not be stored. */
  absorb(readings: Readings): void {
    if (this.#failure) throw this.#failure.error;
    if (this.#line.isBusy) return;
    this.#next(async (surroundings) => {
      await surroundings.absorb(readings);
      await surroundings.shareMapIfDue();
    });
  }

  end(): void {
    this.#next((surroundings) => surroundings.shareMap());
  }

  #next(work: (surroundings: Surroundings) => Promise<void>): void {
    this.#line.join(() => this.#surroundings.then(work)).catch(this.#fail);
  }
}
