interface Offer {
  summary: string;
  changeId: string;
}

/** The operator's last change, for as long as its toast shows. */
export const undo = $state<{ offer: Offer | null }>({ offer: null });

/** Says what was done, with Undo. A change that altered nothing has no id, and is passed over. */
export function offerUndo(summary: string, changeId: string | null): void {
  if (changeId !== null) undo.offer = { summary, changeId };
}
