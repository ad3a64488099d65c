import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../api/errors.ts';
import { StorageSettings, type StorageStatus } from '../api/storage-methods.ts';
import { log } from '../log/log.ts';
import type { Memory } from '../memory/memory.ts';
import type { Backups } from './backups.ts';
import { freeBytes } from './layout.ts';

const DEFAULTS: StorageSettings = { backupEveryHours: 24, backupsKept: 7, pictureDays: 90 };
/** A backup takes a core, which the page and the robots need first. */
const FIRST_ROUND_MS = 3000;
const ROUND_MS = 60_000;
const HOUR_MS = 3_600_000;

/** Automatic backups, their rotation, and the limit on task pictures. */
export class Upkeep {
  readonly #memory: Memory;
  readonly #backups: Backups;
  readonly #onChange: () => void;
  readonly #closing: AbortSignal;
  #problem: string | null = null;
  /** A backup that failed, and a look for old pictures, are repeated only after an hour. */
  #backupFailedAt = -Infinity;
  #expiredAt = -Infinity;

  constructor(memory: Memory, backups: Backups, onChange: () => void, closing: AbortSignal) {
    this.#memory = memory;
    this.#backups = backups;
    this.#onChange = onChange;
    this.#closing = closing;
  }

  get #settings(): StorageSettings {
    return this.#memory.settings.get('storage', StorageSettings) ?? DEFAULTS;
  }

  status(): StorageStatus {
    const { directory } = this.#backups;
    return {
      directory,
      bytes: this.#memory.bytes(),
      freeBytes: freeBytes(directory),
      photos: this.#memory.photos.count(),
      settings: this.#settings,
      problem: this.#problem,
    };
  }

  save(changes: Partial<StorageSettings>): StorageStatus {
    const given = Object.entries<unknown>(changes).filter(([, value]) => value !== undefined);
    this.#memory.settings.set('storage', { ...this.#settings, ...Object.fromEntries(given) });
    this.#backupFailedAt = this.#expiredAt = -Infinity;
    this.#onChange();
    return this.status();
  }

  /** Does a round soon, and one every minute until the memory closes. */
  start(): void {
    const wait = (ms: number) =>
      sleep(ms, true, { signal: this.#closing, ref: false }).catch(() => false);
    void (async () => {
      for (let ms = FIRST_ROUND_MS; await wait(ms); ms = ROUND_MS) await this.round();
    })();
  }

  /** Does whatever is due. Pictures are deleted even if the backup fails, since that makes room. */
  async round(now = Date.now()): Promise<void> {
    const problems: string[] = [];
    for (const chore of [() => this.#backUp(now), () => this.#expirePictures(now)]) {
      await chore().catch((error: unknown) => problems.push(messageOf(error)));
      if (this.#closing.aborted) return;
    }
    const standing = isWithin(HOUR_MS, now, this.#backupFailedAt) ? this.#problem : null;
    const problem = problems[0] ?? standing;
    if (problem === this.#problem) return;
    if (problem) log.warning(`warning: ${problem}`);
    this.#problem = problem;
    this.#onChange();
  }

  async #backUp(now: number): Promise<void> {
    const { backupEveryHours, backupsKept } = this.#settings;
    if (backupEveryHours === null || isWithin(HOUR_MS, now, this.#backupFailedAt)) return;
    // An empty memory must not pass for the newest good backup.
    if (this.#memory.floors.list().length + this.#memory.roster.list().length === 0) return;
    const earlier = this.#backups.list().filter(({ kind }) => kind === 'automatic');
    if (earlier.some(({ madeAt }) => isWithin(backupEveryHours * HOUR_MS, now, madeAt))) return;
    this.#backupFailedAt = now;
    await this.#backups.create('automatic');
    this.#backupFailedAt = -Infinity;
    // Only now, so that a damaged memory or a full disk costs no backup.
    const surplus = earlier.slice(backupsKept - 1);
    await Promise.all(surplus.map(({ name }) => this.#backups.remove(name)));
  }

  async #expirePictures(now: number): Promise<void> {
    const { pictureDays } = this.#settings;
    if (pictureDays === null || isWithin(HOUR_MS, now, this.#expiredAt)) return;
    const steps = this.#memory.taskPictures.expire(now - pictureDays * 24 * HOUR_MS);
    // A limit that was mistyped can still be mended part of the way through.
    while (!this.#closing.aborted && this.#settings.pictureDays === pictureDays) {
      if (steps.next().done) {
        this.#expiredAt = now;
        return;
      }
      await nextTurn();
    }
  }
}

/** Either way, so that a clock that was once ahead does not put everything off. */
const isWithin = (span: number, now: number, time: number): boolean => Math.abs(now - time) < span;
