import { namesOf } from '../desktop/activity.ts';
import { halt, whoIsUnderWay } from '../desktop/halt.ts';
import type { Watch } from '../desktop/watch.ts';
import type { Dialogs } from './dialogs.ts';

interface Parts {
  watch: Watch;
  dialogs: Dialogs;
  patienceMs: number;
  /** False while the app is attached to somebody else's console. */
  endsConsole: () => boolean;
  exit: () => Promise<void>;
}

/** No robot is left moving by a quit, unless the operator has been told and has chosen so. */
export class Quitting {
  readonly #parts: Parts;
  #isDeciding = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async byOperator(): Promise<void> {
    if (this.#isDeciding) return;
    this.#isDeciding = true;
    try {
      if (await this.#mayQuit()) await this.#parts.exit();
    } finally {
      this.#isDeciding = false;
    }
  }

  /** The machine is going down with its console, so there is nothing to ask. */
  async bySystem(): Promise<void> {
    const { watch, patienceMs, exit } = this.#parts;
    const unconfirmed = await halt(watch, patienceMs);
    if (unconfirmed.length > 0) console.error(`Stop is not confirmed for ${namesOf(unconfirmed)}.`);
    await exit();
  }

  async #mayQuit(): Promise<boolean> {
    const { watch, dialogs, patienceMs, endsConsole } = this.#parts;
    const underWay = endsConsole() ? [] : await whoIsUnderWay(watch, patienceMs);
    if (underWay.length > 0) {
      const choice = await dialogs.ask({
        message: `Stop ${namesOf(underWay)} before quitting?`,
        detail:
          'The console was started elsewhere, and goes on running. Robots that you leave going ' +
          'will have no tray or notifications here, and this computer may sleep.',
        buttons: ['Stop and quit', 'Quit without stopping', 'Cancel'],
        cancel: 'Cancel',
      });
      if (choice !== 'Stop and quit') return choice === 'Quit without stopping';
    }

    const unconfirmed = await halt(watch, patienceMs);
    if (unconfirmed.length === 0) return true;
    const choice = await dialogs.ask({
      message: `${namesOf(unconfirmed)} may still be moving.`,
      detail:
        'Stop has not been confirmed. Check for yourself, and use the emergency stop on any ' +
        'robot that moves.',
      buttons: ['Stay open', 'Quit anyway'],
      cancel: 'Stay open',
    });
    return choice === 'Quit anyway';
  }
}
