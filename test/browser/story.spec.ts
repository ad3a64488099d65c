import { distance } from '../../src-main/geometry/pose.ts';
import { expect, test } from './fixtures.ts';

// From the demo lab's world file.
const LIFT = { x: 34.8, y: 10.4 };
const ROOM_625 = { left: 0, right: 6, bottom: 0, top: 5 };
const GLASS_OFFICE = { left: 13, right: 19, bottom: 7.2, top: 11.6 };

const metresOutside = ({ left, right, bottom, top }, { x, y }) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(bottom - y, 0, y - top));

test('the two days: it asks once, remembers, and goes straight there after a kill', async ({
  lab,
  ui,
  page,
}) => {
  const step = (goal: string) => ui.tour.getByRole('button', { name: goal });

  await test.step('from room 625 it asks the way to the lift', async () => {
    await ui.robotIsReady();
    await expect(page.getByText('Demo memory')).toBeVisible();
    expect(metresOutside(ROOM_625, await lab.pose())).toBe(0);

    await step('Go to the lift').click();
    await ui.taskIs('Go to the lift', 'Waiting for help');
    await expect(page).toHaveTitle(/^\(1\) Help needed/);
    await expect(ui.card.locator('img:visible')).toHaveCount(4);
    await expect(ui.button('The lift is here', ui.map)).toBeVisible();
  });

  await test.step('pointed there, it arrives and remembers places', async () => {
    await ui.button('Point on the map').click();
    await page.keyboard.press('Escape');
    await expect(ui.map).not.toContainText('Click where');

    await ui.card.getByRole('textbox').fill('Past the lobby');
    await ui.button('Point on the map').click();
    await expect(ui.map).toContainText('Click where');
    const [floor] = await lab.call('floors.list', {});
    // Beside the hint's marker, so that the click is the map's own.
    const pointed = { x: LIFT.x - 0.2, y: LIFT.y - 1 };
    await ui.clickPoint(pointed, await lab.call('floors.map', { id: floor.id }));

    await ui.taskIs('Go to the lift', 'Succeeded');
    const [{ answer }] = await lab.call('dialogue.list', {});
    expect(answer.text).toBe('Past the lobby');
    expect(distance(answer.point, pointed)).toBeLessThan(0.3);
    expect(distance(await lab.pose(), LIFT)).toBeLessThan(2);
    expect((await lab.newestTask()).questions).toBe(1);
    await expect(ui.places.filter({ hasText: /^\s*glass office/i })).toHaveCount(1);
    await expect(ui.places.filter({ hasText: /^\s*lift/i })).toHaveCount(1);
    await expect(step('Go to the lift').getByRole('img', { name: 'Done' })).toBeVisible();
  });

  await test.step('on its way back it meets the closed door and has it opened', async () => {
    await step('Return to room 625').click();
    await expect(ui.card).toContainText('also opens the door');
    await expect(ui.map.locator('.leaflet-container .door-closed')).toHaveCount(1);
    expect(metresOutside(ROOM_625, await lab.pose())).toBeGreaterThan(0);

    await ui.button('I opened it').click();
    await ui.taskIs('Return to room 625', 'Succeeded');
    await expect(ui.map.locator('.leaflet-container .door-closed')).toHaveCount(0);
    expect(metresOutside(ROOM_625, await lab.pose())).toBe(0);
    expect((await lab.newestTask()).questions).toBe(1);
  });

  await test.step('after a kill it goes to the glass office with no question', async () => {
    await lab.served.kill('SIGKILL');
    await lab.start({ demo: true });
    await page.goto(lab.served.origin);
    await ui.robotIsReady();

    await step('Go to the glass office').click();
    await ui.taskIs('Go to the glass office', 'Succeeded');
    await expect(ui.task).toContainText('0 questions');
    const { decisions } = await lab.newestTask();
    expect(decisions).toBeLessThanOrEqual(4);
    await expect(page.getByRole('list', { name: 'Decisions' }).getByRole('listitem')).toHaveCount(
      decisions,
    );
    expect(metresOutside(GLASS_OFFICE, await lab.pose())).toBeLessThan(1.5);
    await expect(ui.tour.getByRole('img', { name: 'Done' })).toHaveCount(3);
  });

  await test.step('the dialogue leads to the place that came of it', async () => {
    await ui.tab('Dialogue').click();
    const entries = page.getByRole('list', { name: 'Dialogue' }).getByRole('listitem');
    await expect(entries).toHaveText([/I opened it/, /Past the lobby/]);
    await ui.button('Show on the map', entries.last()).click();
    await expect(ui.map.getByRole('img', { name: 'Shown here' })).toBeVisible();
    await ui.isAccessibleInBothThemes();

    await entries
      .last()
      .getByRole('button', { name: /^lift$/i })
      .click();
    await expect(ui.memory.getByRole('article')).toContainText('Past the lobby');
    await expect(ui.memory.locator('article img:visible').first()).toBeVisible();
    await expect(ui.map.locator('.route').first()).toBeAttached();
    await ui.isAccessibleInBothThemes();
  });
});
