import type { FloorMap, MapKey, Maps } from '../memory/maps.ts';
import type { Terrain } from '../perception/terrain.ts';

/** How often a moving robot's additions to the map are stored, and those of others taken in. */
const EVERY_MS = 2000;
/** A robot steers by its last command while it shares, so a very large map is shared less often. */
const SHARE_OF_TIME = 0.1;

/** Keeps one robot's terrain and its floor's stored map up to date with each other. */
export class MapSharing {
  readonly #maps: Maps;
  readonly #key: MapKey;
  readonly #terrain: Terrain;
  /** Of the stored map that the terrain has taken in. */
  #revision: number;
  #fingerprint: string | null;
  #dueAt = performance.now() + EVERY_MS;

  constructor(maps: Maps, key: MapKey, terrain: Terrain, from: FloorMap | null) {
    this.#maps = maps;
    this.#key = key;
    this.#terrain = terrain;
    this.#revision = from?.revision ?? 0;
    this.#fingerprint = from?.fingerprint ?? null;
  }

  /** For a moving robot, which waits for nobody. Little is added to a published map, so that is left unless it has changed. */
  get isDue(): boolean {
    if (performance.now() < this.#dueAt || this.#maps.isBeingRedrawn(this.#key)) return false;
    return !this.#terrain.hasPublishedMap || !this.#isCurrent;
  }

  get #isCurrent(): boolean {
    return this.#maps.revision(this.#key) === this.#revision;
  }

  /** Takes in what others have added to the map, and stores what this robot has. */
  async share(): Promise<void> {
    const terrain = this.#terrain;
    const began = performance.now();
    if (terrain.hasUnsavedCells || !this.#isCurrent) {
      this.#revision = await this.#maps.saveKnown(this.#key, async (revision) => {
        if (revision !== this.#revision) await this.#takeIn();
        return terrain.hasUnsavedCells ? terrain.known : null;
      });
      terrain.hasUnsavedCells = false;
    }
    this.#dueAt = began + Math.max(EVERY_MS, (performance.now() - began) / SHARE_OF_TIME);
  }

  async #takeIn(): Promise<void> {
    const stored = await this.#maps.load(this.#key);
    if (!stored) return;
    if (stored.fingerprint === this.#fingerprint) await this.#terrain.adopt(stored.known);
    else await this.#terrain.rebase(stored);
    [this.#revision, this.#fingerprint] = [stored.revision, stored.fingerprint];
  }
}
