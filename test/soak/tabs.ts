import { chromium, type Browser, type BrowserContext, type Page } from '@playwright/test';
import config from '../../playwright.config.ts';

const TABS = 2;

interface Tab {
  page: Page;
  /** Of its renderer. */
  pid: number;
}

/** Real tabs on the console's page. Faults take them in turn, so the one with the stream is hit too. */
export class Tabs {
  readonly errors: string[] = [];
  readonly #tabs: Tab[] = [];
  readonly #frozen = new Set<number>();
  #browser: Browser;
  #context: BrowserContext;
  #url = '';
  #turn = 0;

  async open(url: string) {
    this.#url = url;
    this.#browser = await chromium.launch(config.use.launchOptions);
    this.#context = await this.#browser.newContext();
    while (this.#tabs.length < TABS) this.#tabs.push(await this.#newTab());
  }

  async kill() {
    const index = this.#turn++ % TABS;
    const { page, pid } = this.#tabs[index];
    await Promise.all([page.waitForEvent('crash'), process.kill(pid, 'SIGKILL')]);
    return async () => {
      await page.close();
      this.#tabs[index] = await this.#newTab();
    };
  }

  async freeze() {
    const { pid } = this.#tabs[this.#turn++ % TABS];
    process.kill(pid, 'SIGSTOP');
    this.#frozen.add(pid);
    return () => this.#thaw(pid);
  }

  /** Whether every tab has heard of something, with no reload. */
  async allShow(text: string) {
    const shown = this.#tabs.map(({ page }) => page.getByText(text).count());
    return (await Promise.all(shown)).every(Boolean);
  }

  async close() {
    for (const pid of this.#frozen) this.#thaw(pid);
    await this.#browser?.close();
  }

  #thaw(pid: number) {
    if (this.#frozen.delete(pid)) process.kill(pid, 'SIGCONT');
  }

  async #newTab(): Promise<Tab> {
    const page = await this.#context.newPage();
    page.on('pageerror', (error) => this.errors.push(error.stack));
    await page.goto(this.#url);
    return { page, pid: await this.#rendererOf(page) };
  }

  /** Chromium says which process draws a page only in a trace. */
  async #rendererOf(page: Page): Promise<number> {
    await this.#browser.startTracing(page, { categories: ['blink.user_timing'] });
    await page.evaluate(() => void performance.mark('this tab'));
    const { traceEvents } = JSON.parse(String(await this.#browser.stopTracing()));
    return traceEvents.findLast(({ name }) => name === 'this tab').pid;
  }
}
