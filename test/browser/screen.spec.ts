import { clippedIn } from './clipping.ts';
import { expect, test } from './fixtures.ts';

test('a question is accessible and whole at every size, in both themes', async ({ ui, page }) => {
  await ui.giveTask('Go to the lift');
  await expect(ui.card).toBeVisible();
  await expect(ui.robots.locator('img:visible')).toHaveCount(4);
  await ui.isAccessibleInBothThemes();
  for (const part of [ui.card, ui.task, ui.tour]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }

  for (const width of [1920, 1280, 1040, 800, 380]) {
    await page.setViewportSize({ width, height: 720 });
    await ui.memory.scrollIntoViewIfNeeded();
    await expect(ui.button('Stop all')).toBeInViewport({ ratio: 1 });
    await expect(ui.button('Insight')).toBeInViewport({ ratio: 1 });
    expect(await clippedIn(page), `${width} px`).toEqual([]);
  }
});

test('the keyboard alone can point on the map', async ({ lab, ui, page }) => {
  await ui.giveTask('Go to the lift');
  await ui.button('Point on the map').press('Enter');
  await expect(page.getByRole('application')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect
    .poll(async () => (await lab.call('dialogue.list', {})).at(-1)?.answer?.point)
    .toEqual({ x: expect.closeTo(18, -0.5), y: expect.closeTo(9, -0.5) });
});

test.describe('outside the demo', () => {
  test.use({ demo: false });

  test('the token leaves the address, is kept, and can be pasted', async ({ lab, ui, page }) => {
    await expect(ui.robots).toBeVisible();
    expect(page.url()).toBe(`${lab.served.origin}/`);
    await page.reload();
    await expect(ui.robots).toBeVisible();

    await page.evaluate(() => localStorage.clear());
    await page.reload();
    const box = page.getByRole('textbox', { name: 'Token or address' });
    for (const wrong of ['stale', '令牌']) {
      await box.fill(wrong);
      await box.press('Enter');
      await expect(ui.alert('not accepted')).toBeVisible();
    }
    await ui.isAccessibleInBothThemes();

    await box.fill(` ${lab.served.url} `);
    await box.press('Enter');
    await expect(ui.robots).toBeVisible();
  });

  test('the theme follows the system until it is switched', async ({ ui, page }) => {
    await expect(ui.robots).toContainText('evolife serve --demo');
    await expect(page.getByText('Demo memory')).toHaveCount(0);
    await ui.isAccessibleInBothThemes();

    await ui.button('Switch to the light theme').click();
    await page.reload();
    await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)');
  });

  test('a map that grows leaves the view alone', { tag: '@long' }, async ({ lab, ui }) => {
    const simulator = await lab.simulate('--no-map', '--speed', '4');
    const { id: robotId } = await lab.call('robots.add', { name: 'Ada', url: simulator.url });
    await ui.robotIsReady();
    await lab.call('places.create', { name: 'peg', floor: 'Demo lab', x: 4, y: 3 });
    await lab.call('tasks.create', { robotId, goal: 'Go to the lift', limits: { questions: 0 } });

    const grid = ui.map.locator('canvas');
    await expect(grid).toBeVisible();
    const picture = () => grid.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const before = await ui.button('peg', ui.map).boundingBox();
    for (let growths = 0; growths < 2; growths++) {
      const last = await picture();
      await expect.poll(async () => (await picture()) !== last).toBe(true);
    }
    expect(await ui.button('peg', ui.map).boundingBox()).toEqual(before);
  });
});
