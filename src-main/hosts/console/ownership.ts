import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { messageOf, Refusal } from '../../api/errors.ts';
import { hasCode } from '../error-code.ts';
import type { Address } from '../server/address.ts';
import { addressFile, runningConsole } from './running.ts';

const LOCK_FILE = 'console.lock';
/** Long enough for an owner that is starting, closing or running one command. */
const PATIENCE_MS = 30_000;

export interface Ownership {
  /** Tells other processes where to call instead of opening the memory. */
  publish: (address: Address) => void;
  release: () => void;
}

/** SQLite's lock is the operating system's, which frees it the moment its holder dies. */
function tryLock(directory: string): Database.Database | undefined {
  let lock: Database.Database | undefined;
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    lock = new Database(join(directory, LOCK_FILE), { timeout: 0 });
    return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (cause) {
    lock?.close();
    if (hasCode(cause, 'SQLITE_BUSY')) return undefined;
    const why = hasCode(cause, 'EEXIST') ? 'it is a file' : messageOf(cause);
    throw new Refusal('storage', `Cannot keep data in ${directory}: ${why}.`, { cause });
  }
}

function own(directory: string, lock: Database.Database): Ownership {
  const file = addressFile(directory);
  rmSync(file, { force: true }); // A killed owner leaves its address behind.
  return {
    publish: (address) => writeFileSync(file, JSON.stringify(address), { mode: 0o600 }),
    release() {
      rmSync(file, { force: true });
      lock.close();
    },
  };
}

/** Makes this process the directory's one owner, or finds the console that is. */
export async function claim(directory: string): Promise<{ own: Ownership } | { running: Address }> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const lock = tryLock(directory);
    if (lock) return { own: own(directory, lock) };
    const running = await runningConsole(directory);
    if (running) return { running };
    await sleep(50);
  }
  throw new Refusal('conflict', `Another process is using ${directory} and does not answer.`);
}
