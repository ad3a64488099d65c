import { EventEmitter } from 'node:events';
import type { WebContents } from 'electron';
import { originOf, pageOf, type Address } from '../server/address.ts';
import type { Pane } from './commands.ts';
import { confine } from './confinement.ts';

const RECOVERY_MS = 1000;
/** Chromium's code for a load that another has replaced. */
const ERR_ABORTED = -3;

const WAITING = `data:text/html;charset=utf-8,${encodeURIComponent(
  `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
  <p role="status" style="margin-top: 40vh; text-align: center; font: 16px system-ui">
  Waiting for the console…`,
)}`;

/** Keeps the console's page loaded, through crashes, hangs and restarts of the console. */
export class Page extends EventEmitter<{ loaded: [] }> {
  readonly #contents: WebContents;
  #answering: Address | undefined;
  /** Whose page is loaded, or loading. */
  #shown: Address | undefined;
  #lastLoad: Promise<void> = Promise.resolve();
  #recovery: NodeJS.Timeout | undefined;

  constructor(contents: WebContents) {
    super();
    this.#contents = contents;
    confine(contents, () => this.#shown && originOf(this.#shown));
    contents.on('did-navigate', (_event, url) => {
      if (url.startsWith('http:')) this.emit('loaded');
    });
    contents.on('unresponsive', () => contents.forcefullyCrashRenderer());
    contents.on('render-process-gone', () => this.#recover());
    contents.on('did-fail-load', (_event, code, _description, _url, isMainFrame) => {
      if (isMainFrame && code !== ERR_ABORTED) this.#recover();
    });
    this.#load(WAITING);
  }

  /** A page whose console comes back at the same address reconnects by itself, drafts and all. */
  follow(address: Address | undefined): void {
    this.#answering = address;
    // Never a port that has gone quiet: whoever has it next would be handed the token.
    if (!address || (this.#shown && pageOf(this.#shown) === pageOf(address))) return;
    this.#shown = address;
    this.#load(pageOf(address));
  }

  open(pane: Pane): void {
    if (this.#shown) this.#load(`${originOf(this.#shown)}/#show=${pane}`);
  }

  /** In turn, or opening a pane could cut short the load that brings the token. */
  #load(url: string): void {
    // A failure also comes as `did-fail-load`.
    this.#lastLoad = this.#lastLoad.then(() => this.#contents.loadURL(url)).catch(() => undefined);
  }

  #recover(): void {
    this.#shown = undefined;
    this.#lastLoad = Promise.resolve();
    clearTimeout(this.#recovery);
    this.#recovery = setTimeout(() => {
      if (this.#shown) return;
      // By way of another document, since a change of hash alone would load nothing.
      this.#load(WAITING);
      this.follow(this.#answering);
    }, RECOVERY_MS);
  }
}
