#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { SMALL_YOUNG_HEAP } from './heap.js';
import { isNewEnough, newerNode } from './runtime.js';

const CLI = new URL('../out/main/cli.js', import.meta.url);
const COMMAND = [fileURLToPath(CLI), ...process.argv.slice(2)];
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Runs the command under another Node, and stands in for it: same signals, same ending. */
function runUnder(node) {
  // The command watches the IPC channel, which closes however this process dies.
  const child = spawn(node, [SMALL_YOUNG_HEAP, ...COMMAND], {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
  });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  });
}

if (!existsSync(CLI)) {
  console.error('EvoLife has not been built. Run `npm install` in its checkout.');
  process.exit(1);
}
// A heap is sized only as Node starts. Starting again in place keeps the process's ID, but no IPC channel.
const canStartAgain = process.execve && process.platform !== 'win32' && !process.send;
const { execPath, execArgv, env } = process;
if (!isNewEnough) runUnder(newerNode());
else if (!canStartAgain) import(CLI.href);
else process.execve(execPath, [execPath, SMALL_YOUNG_HEAP, ...execArgv, ...COMMAND], env);
