import { execFileSync, spawnSync } from 'node:child_process';

/** `prlimit` is Linux's. */
export const canFillDisk = spawnSync('prlimit', ['--version']).status === 0;

const limitFiles = (pid: number, bytes: string) =>
  void execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

/** A running process can write to no file, which to it is a full disk. Returns what makes room. */
export function fillDisk(pid: number): () => void {
  limitFiles(pid, '0');
  return () => limitFiles(pid, 'unlimited');
}
