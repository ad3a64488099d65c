import { untrack } from 'svelte';
import type { Attachment } from 'svelte/attachments';
import { view } from './view.svelte.ts';

/** For a dialog that a pane opens: lifts it out of the panes, which it then covers like any other. */
export const overPanes =
  (close: () => void): Attachment<HTMLElement> =>
  (element) => {
    const entry = { close };
    document.querySelector('main')!.after(element);
    // Moving it has lost the focus.
    element.querySelector<HTMLElement>('[role="dialog"]')?.focus();
    untrack(() => view.paneDialogs.add(entry));
    return () => {
      element.remove();
      view.paneDialogs.delete(entry);
    };
  };
