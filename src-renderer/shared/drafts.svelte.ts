interface Drafts {
  /** By robot id. */
  goals: Record<string, string>;
  /** By request id. */
  answers: Record<string, string>;
  search: string;
}

/** Unsent words, kept apart from their boxes so that they outlive a reconnect or a new token. */
export const drafts = $state<Drafts>({ goals: {}, answers: {}, search: '' });
