import { basename, join } from 'node:path';
import { expect, test, type Locator, type Page } from '@playwright/test';
import { accessibilityFaults } from './accessibility.ts';
import { clippedIn } from './clipping.ts';

/** The console's panes, found as an operator would name them. */
export class Screen {
  readonly page: Page;
  readonly map: Locator;
  readonly robots: Locator;
  readonly robotRows: Locator;
  readonly memory: Locator;
  readonly tour: Locator;
  readonly task: Locator;
  readonly queue: Locator;
  readonly card: Locator;
  readonly places: Locator;
  readonly decisions: Locator;
  readonly dialog: Locator;
  #looks = 0;

  constructor(page: Page) {
    this.page = page;
    this.map = page.getByRole('region', { name: 'Map' });
    this.robots = page.getByRole('region', { name: 'Robots' });
    this.robotRows = this.robots.getByRole('list', { name: 'Robots' }).getByRole('listitem');
    this.memory = page.getByRole('region', { name: 'Memory' });
    this.tour = page.getByRole('region', { name: 'See it learn' });
    this.task = page.getByRole('article', { name: 'Present task' });
    this.queue = page.getByRole('region', { name: 'Help queue' });
    this.card = this.queue.getByRole('article');
    this.places = page.getByRole('list', { name: /places/i }).getByRole('listitem');
    this.decisions = page.getByRole('list', { name: 'Decisions' }).getByRole('listitem');
    this.dialog = page.getByRole('dialog').last();
  }

  button(name: string, within: Locator | Page = this.page) {
    return within.getByRole('button', { name, exact: true });
  }

  box(name: string) {
    return this.page.getByRole('textbox', { name });
  }

  async openSettings() {
    await this.page.getByRole('button', { name: /^Navigator .*: settings/ }).click();
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name });
  }

  alert(text: string | RegExp, within: Locator | Page = this.page) {
    return within.getByRole('alert').filter({ hasText: text });
  }

  async robotIsReady(floor = 'Demo lab') {
    await expect(this.robotRows.first()).toBeVisible();
    await expect(this.robotRows.filter({ hasNotText: `Online · ${floor}` })).toHaveCount(0);
    await expect(this.robots.getByRole('alert')).toHaveCount(0);
  }

  async giveTask(goal: string, floor?: string) {
    await this.robotIsReady(floor);
    await this.page.getByRole('textbox', { name: 'Task for' }).fill(goal);
    await this.button('Start').click();
  }

  async taskIs(goal: string, status: string) {
    await expect(this.task.getByRole('heading')).toHaveText(goal);
    await expect(this.task.getByRole('status')).toHaveText(status);
  }

  /** Clicks the drawn grid, at shares of its width and height from the bottom left. */
  async clickGrid(across: number, up: number, map = this.map) {
    const box = await map.locator('canvas').boundingBox();
    await this.page.mouse.click(box.x + across * box.width, box.y + (1 - up) * box.height);
  }

  /** Clicks a point given in metres, on a grid whose origin is not turned. */
  clickPoint({ x, y }, { origin, width, height, resolution }, map = this.map) {
    return this.clickGrid(
      (x - origin.x) / resolution / width,
      (y - origin.y) / resolution / height,
      map,
    );
  }

  /** Also checks that nothing is clipped. With SCREENSHOTS set to a folder, leaves a picture of each theme there. */
  async isAccessibleInBothThemes() {
    expect(await clippedIn(this.page)).toEqual([]);
    const number = ++this.#looks;
    // A theme changes only colours.
    const themes = [
      ['light', {}],
      ['dark', { runOnly: ['color-contrast', 'link-in-text-block'] }],
    ] as const;
    for (const [colorScheme, rules] of themes) {
      await this.page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expect(this.page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      expect(await accessibilityFaults(this.page, rules), colorScheme).toEqual([]);
      if (!process.env.SCREENSHOTS) continue;
      const { file, line } = test.info();
      const name = [
        basename(file, '.spec.ts'),
        line,
        this.page.viewportSize().width,
        number,
        colorScheme,
      ];
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name.join('-')}.png`) });
    }
  }
}
