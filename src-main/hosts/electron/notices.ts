import { app, Notification, type NotificationConstructorOptions } from 'electron';
import type { LiveState } from '../../api/events.ts';
import type { Robot } from '../../api/records.ts';
import { namesOf, openQuestions } from '../desktop/activity.ts';
import type { Commands, Pane } from './commands.ts';

/** Linux's notification servers read a body as markup, though not a title. */
const asText = (body: string): string =>
  process.platform === 'linux'
    ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
    : body;

type Notice = NotificationConstructorOptions & { title: string; body: string };

/** Native notifications, and the count on the app's icon. */
export class Notices {
  readonly #commands: Commands;
  // A notification that nothing refers to is collected, and then hears no click.
  readonly #questions = new Map<string, Notification>();
  readonly #others = new Map<'lost' | 'hidden' | 'unsaved', Notification>();

  constructor(commands: Commands) {
    this.#commands = commands;
  }

  update(state: LiveState | undefined): void {
    const open = state ? openQuestions(state) : [];
    if (app.badgeCount !== open.length) app.setBadgeCount(open.length);
    for (const [id, notification] of this.#questions) {
      if (open.some((question) => question.id === id)) continue;
      notification.close();
      // A question that was only out of sight is not new when its console answers again.
      if (state) this.#questions.delete(id);
    }
    for (const { id, asker, question } of open) {
      if (this.#questions.has(id)) continue;
      // Silent, because the page plays the sound if the operator wants one.
      const notice = { title: `${asker} asks`, body: question, silent: true };
      this.#questions.set(id, this.#show({ ...notice, timeoutType: 'never' }, 'help'));
    }
  }

  consoleIsLost(underWay: Robot[]): void {
    const isUrgent = underWay.length > 0;
    const notification = this.#show({
      title: 'The console is not answering',
      body: isUrgent
        ? `${namesOf(underWay)} may still be moving, and cannot be stopped from here.`
        : 'No robot was under way.',
      urgency: isUrgent ? 'critical' : 'normal',
      silent: !isUrgent,
    });
    this.#others.set('lost', notification);
  }

  consoleIsBack(): void {
    this.#others.get('lost')?.close();
  }

  /** Some Linux desktops have no tray, and Electron cannot tell. So this names another way back. */
  stillRunning(name: string): void {
    const notification = this.#show({
      title: `${name} is still running`,
      body: 'The robots carry on. To get the window back, use the tray or start the app again.',
      silent: true,
    });
    this.#others.set('hidden', notification);
  }

  notSaved(file: string): void {
    const body = `${file} was not saved. Check that the disk has room, and try again.`;
    this.#others.set('unsaved', this.#show({ title: 'A download failed', body }));
  }

  #show(notice: Notice, pane?: Pane): Notification {
    const notification = new Notification({
      urgency: 'normal',
      ...notice,
      body: asText(notice.body),
    });
    notification.on('click', () => this.#commands.show(pane));
    notification.show();
    return notification;
  }
}
