<!-- Hears the keys that work anywhere, and the desktop app's menus. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import { goToCard } from '../help/focus.ts';
  import { view } from '../shared/view.svelte.ts';
  import { shortcutIn } from './keys.ts';
  import { SHORTCUTS } from './shortcuts.ts';

  const DIALOGS = ['insight', 'settings', 'phone', 'shortcuts'] as const;

  function onkeydown(event: KeyboardEvent) {
    const key = shortcutIn(event);
    // A dialog has keys of its own, but a question must be reachable from under it.
    if (!key || (view.covered && key !== 'q')) return;
    const shortcut = Object.values(SHORTCUTS)
      .flat()
      .find(({ keys, act }) => act && keys.includes(key.toUpperCase()));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.act?.(key);
  }

  /** The app has no way into the page but its address: `#show=insight`. */
  function showWhatIsAsked() {
    const wanted = /^#show=(.*)/.exec(location.hash)?.[1];
    if (wanted === undefined) return;
    history.replaceState(null, '', location.pathname);
    const dialog = DIALOGS.find((name) => name === wanted);
    if (dialog) view.open(dialog);
    else if (wanted === 'help') void goToCard();
  }

  onMount(showWhatIsAsked);
</script>

<svelte:window {onkeydown} onhashchange={showWhatIsAsked} />
