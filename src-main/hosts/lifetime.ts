const CLOSING_LIMIT_MS = 15_000;

/**
 * Ends this process at once when the one that started it with an IPC channel has gone. The channel
 * closes however the parent dies, so a killed console leaves no simulator, window or lock behind.
 */
export function dieWithParent(): void {
  if (!process.send) return;
  const die = () => process.kill(process.pid, 'SIGKILL');
  if (!process.connected) die();
  process.once('disconnect', die);
  process.channel?.unref();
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
