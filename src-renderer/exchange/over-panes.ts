/** An attachment for a dialog that a pane opens: lifts it out of the panes, and puts them out of reach. */
export function overPanes(element: HTMLElement): () => void {
  const panes = document.querySelector('main')!;
  const focused = element.querySelector<HTMLElement>('[role="dialog"]');
  panes.after(element);
  panes.inert = true;
  focused?.focus();
  return () => {
    element.remove();
    panes.inert = false;
  };
}
