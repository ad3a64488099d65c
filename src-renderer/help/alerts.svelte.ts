import { untrack } from 'svelte';
import type { HelpRequest } from '../../src-main/api/records.ts';
import { isDesktopApp, isPhone } from '../client/device.ts';
import { live } from '../client/live.svelte.ts';
import { Preference } from '../shared/preference.svelte.ts';
import { whoWaits } from './answers.ts';
import { chime } from './chime.ts';

/** A phone's browser gives a page none, and the desktop app has its own. */
export const CAN_NOTIFY = !isPhone && !isDesktopApp && 'Notification' in window;

/** How a new question gets this browser's attention. */
class Alerts {
  readonly sound = new Preference('sound', false);
  readonly #notifications = new Preference('notifications', true);
  permission = $state<NotificationPermission>(CAN_NOTIFY ? Notification.permission : 'denied');
  /** For screen readers. */
  newest = $state('');

  /** Each open request, with its notification if it has one. */
  readonly #known = new Map<string, Notification | null>();
  #hasBegun = false;

  get isWanted(): boolean {
    return this.#notifications.isOn;
  }

  get notifies(): boolean {
    return this.isWanted && this.permission === 'granted';
  }

  async notify(isWanted: boolean): Promise<void> {
    this.#notifications.isOn = isWanted;
    if (isWanted) this.permission = await Notification.requestPermission();
  }

  /** For an effect. What was waiting when the page opened is no news. */
  follow(onclick: (id: string) => void): void {
    if (live.snapshots === 0) return;
    const open = live.help.filter(({ status }) => status === 'open');
    untrack(() => {
      for (const [id, notification] of this.#known) {
        if (open.some((request) => request.id === id)) continue;
        notification?.close();
        this.#known.delete(id);
      }
      const fresh = open.filter(({ id }) => !this.#known.has(id));
      for (const request of fresh) {
        this.#known.set(request.id, this.#hasBegun ? this.#raise(request, onclick) : null);
      }
      if (this.#hasBegun && fresh.length > 0 && this.sound.isOn) chime();
      this.#hasBegun = true;
    });
  }

  #raise(request: HelpRequest, onclick: (id: string) => void): Notification | null {
    const title = `${whoWaits(request)} needs help`;
    this.newest = `${title}: ${request.question}`;
    if (!CAN_NOTIFY) return null;
    // It may have been changed in the browser's own settings.
    this.permission = Notification.permission;
    if (!this.notifies) return null;
    // By its tag, the tabs that all show it show one.
    const options = { body: request.question, tag: `evolife.${request.id}`, silent: true };
    const notification = new Notification(title, { ...options, requireInteraction: true });
    notification.onclick = () => {
      focus();
      onclick(request.id);
    };
    return notification;
  }
}

export const alerts = new Alerts();
