import { distance, fromFrame } from '../../src-main/geometry/pose.ts';
import { expect, test } from './fixtures.ts';
import { freeMap } from './samples.ts';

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
  await page.keyboard.type('Unplugged');
  await page.keyboard.press('Enter');
  await expect(ui.memory).toContainText('no robot goes there. Unplugged');
  await expect(ui.button('charger', ui.map)).toHaveCount(0);
  await ui.button('Undo').click();
  await expect(ui.button('charger', ui.map)).toBeAttached();
  await ui.button('Redo').click();

  await ui.button('Back to the places').click();
  await expect(ui.memory).toContainText('Nothing matches');
  await page.getByLabel('Filter by status').selectOption('Retired');
  await ui.button('Restore charger').click();
  await expect(ui.button('charger', ui.map)).toBeAttached();
  expect(await lab.call('places.list', { status: 'retired' })).toEqual([]);

  await page.getByRole('searchbox').clear();
  await page.getByLabel('Filter by status').selectOption('Active');
  await expect(ui.places.filter({ hasText: 'post tray' })).toBeVisible();
  await page.getByLabel('Filter by distance').selectOption('5 m of Scout');
  await expect(ui.places.filter({ hasText: /charger|post tray/ })).toHaveText([/charger/]);
});

test(
  'a photo is erased for good, once that has been confirmed',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    await ui.robotIsReady();
    const [robot] = await lab.call('robots.list', {});
    const { id, photos } = await lab.call('places.saveHere', { robotId: robot.id, name: 'desk' });
    await ui.places.getByRole('button').first().click();
    await ui.button(`Enlarge the ${photos[0].camera} view`).click();

    await ui.button('Erase this photo').dblclick();
    await expect(page.getByRole('alertdialog')).toHaveCount(0);
    await ui.button('Erase this photo').click();
    await expect(page.getByRole('alertdialog')).toContainText(/final.*except in earlier backups/s);
    await ui.button('Erase for good').click();
    await expect(ui.dialog).toContainText(`1 of ${photos.length - 1}`);
    expect((await lab.call('places.get', { id })).photos).toEqual(photos.slice(1));

    await page.keyboard.press('Escape');
    const [erasure] = await page.getByRole('list', { name: 'History' }).getByRole('listitem').all();
    await expect(erasure).toContainText(/Erased a photo.*Final/s);
    await expect(erasure.getByRole('button')).toHaveCount(0);
  },
);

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
  await ui.tab('Journal').click();
  await expect(ui.memory).toContainText(`Added "${markup}"`);
  expect(await page.locator('#made').count()).toBe(0);
});

test.describe('with no robot', () => {
  test.use({ demo: false });

  test('a large, turned map is drawn where it lies', async ({ lab, ui, page }) => {
    const origin = { x: -30, y: 12, yaw: 0.5 };
    await lab.call('floors.import', { name: 'Annexe', map: freeMap(20, 20) });
    await lab.call('floors.import', { name: 'Hall', map: freeMap(2000, 1300, origin) });
    await page.getByRole('combobox', { name: 'Floor', exact: true }).selectOption('Hall');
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

  test('edits are signed, and can be undone after a restart', async ({ lab, ui, page }) => {
    const map = freeMap(400, 300);
    await lab.call('floors.import', { name: 'Stores', map });
    const { id } = await lab.call('places.create', {
      name: 'bin',
      floor: 'Stores',
      x: 2.345,
      y: 3,
    });
    const stored = () => lab.call('places.get', { id });
    await ui.button('Operator: set your name').click();
    await page.keyboard.type('Night shift');
    await page.keyboard.press('Enter');

    await ui.places.getByRole('button').first().click();
    await ui.button('Edit').click();
    await ui.box('Name').fill('skip');
    await ui.box('Aliases').fill('rubbish, mixed\n\n垃圾箱\n');
    await ui.button('Save').click();
    await expect(ui.memory.getByRole('heading', { name: 'skip' })).toBeVisible();
    expect(await stored()).toMatchObject({ x: 2.345, aliases: ['rubbish, mixed', '垃圾箱'] });

    await ui.button('Move').click();
    await ui.clickPoint({ x: 10, y: 5 }, map);
    await ui.clickPoint({ x: 10, y: 9 }, map);
    await expect(ui.memory).toContainText('Stores · 10.0, 5.0 · 90°');
    await ui.button('Rename the floor').click();
    await ui.box('Name').fill('Cellar');
    await page.keyboard.press('Enter');
    await expect(ui.memory).toContainText('Cellar · 10.0, 5.0');
    await expect(page.getByText('Renamed the floor to “Cellar”')).toBeVisible();
    await ui.button('Undo').click();
    await expect(ui.memory).toContainText('Stores · 10.0, 5.0');
    await lab.call('places.update', { id, name: 'tip', author: 'Day shift' });

    await lab.served.kill('SIGTERM');
    await lab.start({ demo: false });
    await page.goto('about:blank');
    await page.goto(lab.served.url);
    await ui.tab('Journal').click();
    await expect(ui.memory).toContainText(/Moved "skip"\s*Night shift/);
    await page.getByRole('button', { name: /^Undo: Renamed and described/ }).click();
    await expect(ui.alert('by Day shift. Undo that first')).toBeVisible();
    await ui.button('Undo: Moved "skip"').click();
    await expect(ui.button('Redo: Undid: Moved "skip"')).toBeVisible();
    expect(await stored()).toMatchObject({ name: 'tip', x: 2.345, y: 3, yaw: 0 });
    await ui.button('Redo: Undid: Moved "skip"').click();
    await expect.poll(async () => (await stored()).x).toBeCloseTo(10, 0);
  });

  test('places are merged by hand, or as suggested', async ({ lab, ui, page }) => {
    await lab.call('floors.import', { name: 'Stores', map: freeMap(600, 400) });
    const spots = { sink: 2, Sink: 2.3, printer: 9, Printer: 9.3, lift: 16, 'way up': 22 };
    for (const [name, x] of Object.entries(spots))
      await lab.call('places.create', { name, floor: 'Stores', x, y: 3 });

    await page.getByRole('checkbox', { name: 'Select way up' }).check();
    await page.getByRole('searchbox').fill('lift');
    await expect(ui.places).toHaveCount(1);
    await page.getByRole('checkbox', { name: 'Select lift' }).check();
    await ui.button('Merge').click();
    await ui.dialog.getByRole('radio', { name: 'lift' }).check();
    await ui.button('Merge', ui.dialog).click();
    await expect(page.getByRole('group', { name: 'Selection' })).toHaveCount(0);
    expect(await lab.call('places.search', { text: 'way up' })).toMatchObject([{ name: 'lift' }]);

    await ui.button('2 possible duplicates').click();
    const groups = ui.dialog.getByRole('listitem');
    await ui.button('Not the same', groups.filter({ hasText: 'sink' })).click();
    await ui.button('Merge', groups).click();
    await expect(ui.dialog).toContainText('No duplicates left');
    await page.reload();
    await expect(ui.places).toHaveText([/lift/, /printer/i, /Sink/, /sink/]);
    await expect(ui.button('Dismissed duplicates')).toBeVisible();
  });

  test(
    'hundreds of places come in pages, clear on the map, and change together',
    { tag: '@long' },
    async ({ lab, ui, page }) => {
      await lab.call('floors.import', { name: 'Stores', map: freeMap(600, 400) });
      for (let shelf = 0; shelf < 420; shelf++) {
        const at = { x: 1 + (shelf % 10) * 3, y: 1 + Math.floor(shelf / 10) * 0.45 };
        await lab.call('places.create', { name: `shelf ${shelf}`, floor: 'Stores', ...at });
      }
      await ui.button('Next page').click();
      await expect(ui.memory).toContainText('41–80 of over 400');
      await expect(ui.places).toHaveCount(40);

      const boxes = await ui.map
        .locator('.map-label')
        .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));
      // Markers are placed to the nearest pixel.
      const overlap = (a, b) =>
        a.left + 1 < b.right &&
        b.left + 1 < a.right &&
        a.top + 1 < b.bottom &&
        b.top + 1 < a.bottom;
      expect(boxes.length).toBeGreaterThan(5);
      expect(boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b)))).toEqual([]);

      const before = await lab.call('places.list', {});
      const ticks = ui.places.getByRole('checkbox');
      await ticks.nth(1).click();
      await ticks.nth(4).click({ modifiers: ['Shift'] });
      await ui.button('Shift').click();
      await page.keyboard.type('-0.5');
      await page.keyboard.press('Enter');
      await expect(page.getByText('Shifted 4 places')).toBeVisible();
      expect((await lab.call('places.list', {})).map(({ x }) => x)).toEqual(
        before.map(({ x }, rank) => (rank >= 41 && rank <= 44 ? x - 0.5 : x)),
      );

      await page.getByRole('checkbox', { name: 'Select all found' }).click();
      await ui.button('Retire').click();
      await ui.button('Retire', ui.dialog).click();
      await expect(page.getByText('Retired 420 places')).toBeVisible();
      await ui.button('Undo').click();
      await expect(ui.places).toHaveCount(40);
      expect(await lab.call('places.list', {})).toHaveLength(420);
    },
  );
});
