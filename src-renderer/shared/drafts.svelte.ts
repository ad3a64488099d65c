import type { GoalDraft } from '../robots/goals.ts';
import type { SettingsDraft } from '../settings/draft.ts';

const STORED = 'evolife.answers';

/** Unsent words, kept apart from their boxes so that they outlive a reconnect or a new token. */
class Drafts {
  /** By robot id. */
  goals = $state<Record<string, GoalDraft[]>>({});
  /** By request id. These outlive a reload too, since a phone reloads a page that it has put aside. */
  answers = $state(JSON.parse(sessionStorage.getItem(STORED) ?? '{}') as Record<string, string>);
  /** By task id. */
  messages = $state<Record<string, string>>({});
  settings = $state<SettingsDraft | null>(null);

  constructor() {
    $effect.root(() => {
      $effect(() => sessionStorage.setItem(STORED, JSON.stringify(this.answers)));
    });
  }

  forgetAnswer(requestId: string): void {
    Reflect.deleteProperty(this.answers, requestId);
  }
}

export const drafts = new Drafts();
