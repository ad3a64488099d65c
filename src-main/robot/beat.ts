const beats = new Map<number, { timer: NodeJS.Timeout; listeners: Set<() => void> }>();

/**
 * As `setInterval`, but all that ask for the same period are called together, the first time
 * perhaps early. Being woken costs an idle console more than its work does. Returns the way to stop.
 */
export function onBeat(everyMs: number, listener: () => void): () => void {
  const beat = beats.get(everyMs) ?? {
    listeners: new Set(),
    timer: setInterval(() => beats.get(everyMs)?.listeners.forEach((each) => each()), everyMs),
  };
  beats.set(everyMs, beat);
  beat.listeners.add(listener);
  return () => {
    if (!beat.listeners.delete(listener) || beat.listeners.size > 0) return;
    clearInterval(beat.timer);
    beats.delete(everyMs);
  };
}
