import type { Playback } from './playback.svelte.ts';

const JUMP_SECONDS = 5;

const KEYS: Partial<Record<string, (playback: Playback) => void>> = {
  ' ': (playback) => playback.toggle(),
  k: (playback) => playback.toggle(),
  ArrowLeft: (playback) => playback.seek(playback.time - JUMP_SECONDS),
  ArrowRight: (playback) => playback.seek(playback.time + JUMP_SECONDS),
  ',': (playback) => playback.step(-1),
  '.': (playback) => playback.step(1),
  '<': (playback) => playback.changeSpeed(-1),
  '>': (playback) => playback.changeSpeed(1),
  Home: (playback) => playback.seek(0),
  End: (playback) => playback.seek(Infinity),
};

/** Whether the focused element has a use of its own for a key. */
function isTaken(target: Element, key: string): boolean {
  if (target.matches('select, textarea, input:not([type="range"])')) return true;
  if (key === ' ') return target.matches('button');
  return key.startsWith('Arrow') && target.matches('.leaflet-container');
}

export function steer(playback: Playback, event: KeyboardEvent): void {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  const act = KEYS[key];
  if (!act || altKey || ctrlKey || metaKey || isTaken(target as Element, key)) return;
  event.preventDefault();
  act(playback);
}
