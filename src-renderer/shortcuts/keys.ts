import { Preference } from '../shared/preference.svelte.ts';

/** Off for those whose speech input or screen reader presses letters of its own. */
export const singleKeys = new Preference('single-keys', true);

const isTyping = ({ target }: KeyboardEvent): boolean =>
  (target as Element).matches('textarea, select, input:not([type=checkbox], [type=radio])');

/** The key, if a press is meant as a shortcut. A held key acts once. */
export function shortcutIn(event: KeyboardEvent): string | null {
  const { key, ctrlKey, metaKey, altKey, repeat, defaultPrevented } = event;
  // Some layouts need AltGr for a bracket, and Windows reports that as Ctrl and Alt.
  const isChord = (ctrlKey || metaKey || altKey) && !event.getModifierState('AltGraph');
  const isOthers = isChord || repeat || defaultPrevented || isTyping(event);
  return singleKeys.isOn && key.length === 1 && !isOthers ? key.toLowerCase() : null;
}
