import { dialog, type BrowserWindow } from 'electron';
import { bringForward } from './window.ts';

interface Choice<Button extends string> {
  message: string;
  detail: string;
  /** The first is the default. */
  buttons: Button[];
  cancel: NoInfer<Button>;
}

/** Message boxes. Each has the window as its parent: on macOS one without would block the app. */
export class Dialogs {
  readonly #window: BrowserWindow;
  readonly #openWarnings = new Set<string>();

  constructor(window: BrowserWindow) {
    this.#window = window;
  }

  async ask<Button extends string>({ cancel, ...choice }: Choice<Button>): Promise<Button> {
    bringForward(this.#window);
    const { response } = await dialog.showMessageBox(this.#window, {
      ...choice,
      type: 'warning',
      defaultId: 0,
      cancelId: choice.buttons.indexOf(cancel),
      noLink: true,
    });
    return choice.buttons[response] ?? cancel;
  }

  /** Once, however often a key is pressed while it is showing. */
  async warn(message: string, detail: string): Promise<void> {
    if (this.#openWarnings.has(message)) return;
    this.#openWarnings.add(message);
    await this.ask({ message, detail, buttons: ['OK'], cancel: 'OK' });
    this.#openWarnings.delete(message);
  }
}
