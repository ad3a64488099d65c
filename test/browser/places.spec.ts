import { distance, fromFrame } from '../../src-main/geometry/pose.ts';
import { filledGrid, FREE } from '../../src-main/geometry/grid.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { expect, test } from './fixtures.ts';

const freeMap = (width: number, height: number, origin = { x: 0, y: 0, yaw: 0 }) =>
  packGrid(filledGrid({ width, height, resolution: 0.05, origin }, FREE));

test('a place is found, visited, retired and restored', async ({ lab, ui, page }) => {
  await ui.robotIsReady();
  const charger = { name: 'charger', floor: 'Demo lab', x: 7, y: 6.1 };
  await lab.call('places.create', charger);
  await lab.call('places.create', { name: 'post tray', floor: 'Demo lab', x: 20, y: 6 });
  await expect(ui.places).toHaveCount(2);

  await page.getByRole('searchbox').fill('charger');
  await expect(ui.places).toHaveText([/charger/]);
  await ui.places.getByRole('button').first().click();
  await ui.button('Go there').click();
  await ui.taskIs('Go to charger', 'Succeeded');
  expect(distance(await lab.pose(), charger)).toBeLessThan(0.6);

  await ui.button('Retire').click();
  await expect(ui.memory).toContainText('Nothing matches');
  await expect(ui.button('charger', ui.map)).toHaveCount(0);
  await ui.button('Undo').click();
  await ui.button('charger', ui.map).dispatchEvent('click');

  await ui.button('Retire').click();
  await ui.button('Retired').click();
  await ui.button('Restore charger').click();
  await expect(ui.button('charger', ui.map)).toBeAttached();
  expect(await lab.call('places.list', { status: 'retired' })).toEqual([]);
});

test('markup stays text everywhere, map labels included', async ({ lab, ui, page }) => {
  const markup = '<img src=x id=made>';
  await ui.robotIsReady();
  await lab.call('floors.import', { name: markup, map: freeMap(20, 20) });

  await ui.giveTask(`Find ${markup}`);
  await expect(ui.card).toContainText(markup);
  await ui.card.getByRole('textbox').fill(markup);
  await page.keyboard.press('Enter');
  await ui.tab('Dialogue').click();
  await expect(ui.memory.getByText(markup, { exact: true })).toBeVisible();
  expect(await page.locator('#made').count()).toBe(0);

  await ui.button('Add a place').click();
  await ui.clickGrid(0.6, 0.8);
  await page.getByRole('textbox', { name: 'Name' }).fill(markup);
  await page.getByRole('textbox', { name: 'Description' }).fill(markup);
  await ui.button('Save').click();
  await expect(ui.memory.getByRole('heading', { name: markup })).toBeVisible();
  await expect(ui.button(markup, ui.map)).toHaveText(markup);
  expect(await page.locator('#made').count()).toBe(0);
});

test.describe('with no robot', () => {
  test.use({ demo: false });

  test('a large, turned map is drawn where it lies', async ({ lab, ui, page }) => {
    const origin = { x: -30, y: 12, yaw: 0.5 };
    await lab.call('floors.import', { name: 'Annexe', map: freeMap(20, 20) });
    await lab.call('floors.import', { name: 'Hall', map: freeMap(2000, 1300, origin) });
    await page.getByRole('combobox', { name: 'Floor' }).selectOption('Hall');
    await expect(
      page.getByRole('application', { name: 'Map of Hall' }).locator('canvas'),
    ).toBeVisible();

    await ui.button('Add a place').click();
    await ui.clickGrid(0.5, 0.5);
    await page.getByRole('textbox', { name: 'Name' }).fill('middle');
    await page.keyboard.press('Enter');
    await ui.button('Go there').click();
    await expect(ui.alert('no robot', ui.memory)).toBeVisible();

    const [place] = await lab.call('places.list', {});
    expect(place.floor).toBe('Hall');
    expect(distance(place, fromFrame(origin, { x: 50, y: 32.5 }))).toBeLessThan(0.6);
  });

  test('hundreds of places come in pages, and their labels never overlap', async ({ lab, ui }) => {
    await lab.call('floors.import', { name: 'Stores', map: freeMap(600, 400) });
    for (let shelf = 0; shelf < 300; shelf++) {
      const at = { x: 1 + (shelf % 10) * 3, y: 1 + Math.floor(shelf / 10) * 0.6 };
      await lab.call('places.create', { name: `shelf ${shelf}`, floor: 'Stores', ...at });
    }
    await ui.button('Next page').click();
    await expect(ui.memory).toContainText('41–80 of 300');
    await expect(ui.places).toHaveCount(40);

    const boxes = await ui.map
      .locator('.map-label')
      .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
    // Markers are placed to the nearest pixel.
    const overlap = (a, b) =>
      a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    expect(boxes.length).toBeGreaterThan(5);
    expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);
  });
});
