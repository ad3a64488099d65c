import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { startServe } from '../support/processes.ts';
import { Screen } from './screen.ts';

const SPEED = '8';

type Served = Awaited<ReturnType<typeof startServe>>;

/** A real `evolife serve` on data of its own. */
class Lab {
  readonly data = mkdtempSync(join(tmpdir(), 'evolife-'));
  served!: Served;

  /** A second start takes the first one's port, so that an open page finds it again. */
  async start({ demo }: { demo: boolean }) {
    const port = this.served ? ['--port', new URL(this.served.origin).port] : [];
    const mode = demo ? ['--demo', '--speed', SPEED] : [];
    this.served = await startServe(['--data', this.data, ...mode, ...port]);
  }

  call: Served['call'] = (method, input) => this.served.call(method, input);

  async pose() {
    const [robot] = await this.call('robots.list', {});
    return robot.pose;
  }

  async newestTask() {
    const [task] = await this.call('tasks.list', {});
    return task;
  }
}

export const test = base.extend<{ demo: boolean; lab: Lab; ui: Screen }>({
  demo: [true, { option: true }],

  async lab({ demo }, use) {
    const lab = new Lab();
    await lab.start({ demo });
    await use(lab);
    await lab.served.kill('SIGTERM');
    rmSync(lab.data, { recursive: true, force: true });
  },

  /** Any script error or breach of the content security policy fails the test. */
  async ui({ page, lab }, use) {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      if (message.text().includes('Content Security Policy')) faults.push(message.text());
    });
    await page.goto(lab.served.url);
    await use(new Screen(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
