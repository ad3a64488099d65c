const CLOSING_LIMIT_MS = 15_000;

/**
 * Acts when the process that started this one with an IPC channel has let go of it. The channel
 * closes however the parent dies, and on Windows too, which has no signals to send.
 */
export function whenOrphaned(act: () => void): void {
  if (!process.send) return;
  if (!process.connected) act();
  process.once('disconnect', act);
  process.channel?.unref();
}

/**
 * Ends this process with its parent, so that no simulator or lock is left behind. One that is
 * waiting to be asked to end takes it as a hang-up, so a console still halts its robots.
 */
export function dieWithParent(): void {
  whenOrphaned(() => {
    if (!process.emit('SIGHUP', 'SIGHUP')) process.kill(process.pid, 'SIGKILL');
  });
}

/**
 * Takes over the signals that ask a process to end, and resolves at the first. One Ctrl-C arrives
 * from the terminal and again from each launcher above us, so a repeat cannot mean "now": a time
 * limit ends a process that is stuck instead.
 */
export async function askedToEnd(): Promise<NodeJS.Signals> {
  const received = await new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  setTimeout(() => {
    console.error('error: Closing took too long, and was cut short.');
    process.exit(1);
  }, CLOSING_LIMIT_MS).unref();
  return received;
}
