import type { GoalDraft } from '../robots/goals.ts';
import type { SettingsDraft } from '../settings/draft.ts';

interface Drafts {
  /** By robot id. */
  goals: Record<string, GoalDraft[]>;
  /** By request id. */
  answers: Record<string, string>;
  /** By task id. */
  messages: Record<string, string>;
  settings: SettingsDraft | null;
}

/** Unsent words, kept apart from their boxes so that they outlive a reconnect or a new token. */
export const drafts = $state<Drafts>({
  goals: {},
  answers: {},
  messages: {},
  settings: null,
});
