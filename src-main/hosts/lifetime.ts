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
 * Takes over the signals that ask a process to end, and resolves at the first. Repeats are ignored,
 * since one Ctrl-C arrives both from the terminal and from each launcher above this process.
 */
export const askedToEnd = (): Promise<NodeJS.Signals> =>
  new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
