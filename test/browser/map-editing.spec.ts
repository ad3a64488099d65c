import { distance, wrapAngle } from '../../src-main/geometry/pose.ts';
import { expect, test } from './fixtures.ts';

// From the demo lab's world file.
const DOOR_625 = { from: { x: 3.5, y: 5 }, to: { x: 4.5, y: 5 } };
const START = { x: 4, y: 2, yaw: Math.PI / 2 };
const MARKUP = '<img id="made" src=x>';

/** The mouse, in metres on a floor whose origin is not turned. */
async function mouseOn({ lab, ui, page }) {
  await expect(ui.map.locator('canvas')).toBeVisible();
  const [floor] = await lab.call('floors.list', {});
  const { origin, width, height, resolution } = await lab.call('floors.map', { id: floor.id });
  const moveTo = async (x: number, y: number) => {
    const box = await ui.map.locator('canvas').boundingBox();
    await page.mouse.move(
      box.x + ((x - origin.x) / resolution / width) * box.width,
      box.y + (1 - (y - origin.y) / resolution / height) * box.height,
      { steps: 2 },
    );
  };
  return {
    async click(x: number, y: number, times = 1) {
      await moveTo(x, y);
      for (let clickCount = 1; clickCount <= times; clickCount++) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
      }
    },
    async drag(from: [number, number], to: [number, number]) {
      await moveTo(...from);
      await page.mouse.down();
      await moveTo(...to);
      await page.mouse.up();
    },
  };
}

/** Within what a pixel of the fitted map can say. */
const near = (x: number, y: number) => ({ x: expect.closeTo(x, 0.5), y: expect.closeTo(y, 0.5) });

test('a zone is drawn in each way, turns a robot away, and is removed with undo', async ({
  lab,
  ui,
  page,
}) => {
  await ui.robotIsReady();
  const mouse = await mouseOn({ lab, ui, page });
  const zones = () => lab.call('zones.list', {});
  const draw = () => ui.button('Draw a keep-out zone').click();
  const saveAs = async (name: string) => {
    await ui.box('Name').fill(name);
    await page.keyboard.press('Enter');
    await expect(ui.button(name || 'Keep out', ui.map)).toBeVisible();
    return (await zones()).find((zone) => zone.name === (name || 'Keep out')).corners;
  };

  await test.step('by clicks', async () => {
    await draw();
    await mouse.click(10, 15);
    await page.keyboard.press('Escape');

    await draw();
    await mouse.click(14, 15);
    await mouse.click(18, 15);
    await mouse.click(25, 10);
    await page.keyboard.press('Backspace');
    await mouse.click(16, 17, 2);
    expect(await saveAs('')).toEqual([near(14, 15), near(18, 15), near(16, 17)]);

    for (const finish of ['Enter', 'First corner']) {
      const x = finish === 'Enter' ? 20 : 26;
      await draw();
      await mouse.click(x, 15);
      await mouse.click(x + 4, 15);
      await mouse.click(x + 2, 17);
      await (finish === 'Enter' ? page.keyboard.press('Enter') : mouse.click(x, 15));
      expect(await saveAs(finish)).toHaveLength(3);
    }
  });

  await test.step('a dragged one keeps a robot from the place inside it', async () => {
    await draw();
    await mouse.drag([7, 4.5], [1.5, 8.5]);
    await expect(ui.map).toContainText('does not know of it');
    expect(await saveAs(MARKUP)).toEqual([
      near(7, 4.5),
      near(1.5, 4.5),
      near(1.5, 8.5),
      near(7, 8.5),
    ]);
    expect(await page.locator('#made').count()).toBe(0);

    const place = await lab.call('places.create', {
      name: 'hall',
      floor: 'Demo lab',
      x: 4,
      y: 6.5,
    });
    const use = await lab.drive('Go to the hall', 'Scout');
    await use('navigate_place', { place: place.id });
    await expect(ui.decisions.first()).toContainText(/keep-out/i);
    expect((await lab.pose()).y).toBeLessThan(4.5);
  });

  await test.step('the list reaches it by keyboard', async () => {
    await ui.button('Zones and doors').press('Enter');
    await ui.button(MARKUP, page.getByRole('list', { name: 'Keep-out zones' })).press('Enter');
    await ui.button('Remove this zone').press('Enter');
    await expect(ui.button('Undo')).toBeVisible();
    expect(await zones()).toHaveLength(3);
    await ui.isAccessibleInBothThemes();
    await ui.button('Undo').press('Enter');
    await expect.poll(zones).toHaveLength(4);
  });
});

test(
  'a marked door gets its Open-RMF name, and is opened from its card',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    await ui.robotIsReady();
    const mouse = await mouseOn({ lab, ui, page });
    await ui.button('Mark a door').click();
    await mouse.click(DOOR_625.from.x, DOOR_625.from.y);
    await mouse.click(DOOR_625.to.x, DOOR_625.to.y);
    await ui.box('Name').fill(MARKUP);
    await page.getByRole('combobox', { name: 'Open-RMF name' }).focus();
    await page.getByRole('combobox', { name: 'Open-RMF name' }).selectOption('625');
    await expect(
      ui.button('Open the door', ui.map.getByRole('region', { name: MARKUP })),
    ).toBeVisible();
    expect(await page.locator('#made').count()).toBe(0);
    expect(await lab.call('doors.list', {})).toContainEqual(
      expect.objectContaining({ name: MARKUP, status: 'marked', rmfName: '625' }),
    );
    await page.keyboard.press('Escape');

    // The door swings shut once the robot is far enough from it.
    const floor = 'Demo lab';
    await lab.call('places.create', { name: 'corridor', floor, x: 12, y: 6.1 });
    await lab.call('places.create', { name: 'desk', floor, x: 4, y: 3 });
    await ui.giveTask('Go to the corridor');
    await ui.taskIs('Go to the corridor', 'Succeeded');
    await ui.giveTask('Go to the desk');
    await expect(ui.button('I opened it', ui.card)).toBeVisible();
    await expect(ui.button(`Closed door: ${MARKUP}`, ui.map)).toBeVisible();

    await ui.button('Open the door', ui.card).click();
    await ui.taskIs('Go to the desk', 'Succeeded');
    expect((await lab.pose()).y).toBeLessThan(DOOR_625.from.y);
    expect(await lab.call('dialogue.list', {})).toMatchObject([{ answer: { opened: true } }]);
  },
);

test.describe('a robot that does not know where it is', () => {
  test.use({ demo: false });

  test('is sent its pose by a drag, and stays as a ghost when it goes', async ({
    lab,
    ui,
    page,
  }) => {
    const simulator = await lab.simulate('--localisation', 'amcl', '--cameras', 'front');
    await lab.call('robots.add', { name: 'Ada', url: simulator.url });
    const mouse = await mouseOn({ lab, ui, page });
    await ui.button('Set pose of Ada', ui.map).click();
    await expect(ui.map).toContainText('/initialpose');
    await mouse.drag([START.x, START.y], [START.x, START.y + 3]);

    await expect(ui.map.getByRole('img', { name: 'Ada', exact: true })).toBeVisible();
    const pose = await lab.pose();
    expect(distance(pose, START)).toBeLessThan(0.2);
    expect(Math.abs(wrapAngle(pose.yaw - START.yaw))).toBeLessThan(0.1);

    await simulator.kill();
    await expect(ui.map.getByRole('img', { name: 'Ada, last seen here' })).toBeVisible();
    await expect(ui.map).toContainText(/last seen \d.* s ago/);
  });

  test(
    'starts the first floor by odometry, and is moved on it by two clicks',
    { tag: '@long' },
    async ({ lab, ui, page }) => {
      const { url } = await lab.simulate('--localisation', 'odometry', '--robot', 'base');
      await lab.call('robots.add', { name: 'Ada', url });
      await ui.button('Start a new floor here', ui.map).click();
      await ui.box('Name').fill('Cellar');
      await page.keyboard.press('Enter');
      await expect(ui.map.getByRole('img', { name: 'Ada', exact: true })).toBeInViewport();
      expect(await lab.call('robots.list', {})).toMatchObject([
        { floor: 'Cellar', pose: near(0, 0) },
      ]);

      await ui.button('Set pose of Ada', ui.map).click();
      await expect(ui.map).toContainText('only until its link drops');
      await ui.button('Start a new floor here', ui.map).click();
      await ui.box('Name').fill('cellar ');
      await page.keyboard.press('Enter');
      await expect(ui.alert('already a floor', ui.map)).toBeVisible();
      await page.keyboard.press('Escape');

      await ui.button('Set pose of Ada', ui.map).click();
      await page.getByRole('application').click({ position: { x: 200, y: 400 } });
      await page.getByRole('application').click({ position: { x: 200, y: 300 } });
      await expect.poll(async () => (await lab.pose()).yaw).toBeCloseTo(Math.PI / 2);
    },
  );
});
