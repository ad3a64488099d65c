import { distance } from '../../src-main/geometry/pose.ts';
import { expect, test } from './fixtures.ts';
import { Screen } from './screen.ts';

const GOAL = 'Go to the lift';
// prettier-ignore
const CORRIDOR = {
  start: { at: [1, 1], facing: 0 },
  walls: [{ through: [[0, 0], [40, 0], [40, 2], [0, 2], [0, 0]] }],
};

test('Stop works over a dialog, and a double click does not release it', async ({
  lab,
  ui,
  page,
}) => {
  await ui.giveTask(GOAL);
  await ui.button('Point on the front view', ui.card).click();
  await expect(page.getByRole('dialog').locator('img').first()).toBeVisible();
  await ui.button('Stop all').click();
  await ui.button('Release all').click();
  await expect(ui.alert('Stop is latched')).toHaveCount(0);
  await page.keyboard.press('Escape');
  await expect(ui.button('Point on the front view', ui.card)).toBeFocused();

  await ui.button('Stop Scout').click();
  await ui.button('Release Scout').dispatchEvent('click', { detail: 2 });
  await ui.button('Cancel', ui.task).click();
  await ui.taskIs(GOAL, 'Cancelled');
  await expect(ui.card).toHaveCount(0);
  expect(await lab.call('robots.list', {})).toMatchObject([{ stopped: true }, { stopped: false }]);
});

test(
  'a kill leaves an open question interrupted and resumable, and drafts intact',
  { tag: '@long' },
  async ({ lab, ui }) => {
    const goal = 'Go to the water cooler';
    await ui.giveTask(goal);
    await ui.card.getByRole('textbox').fill('Beyond the kitch');

    await lab.served.kill('SIGKILL');
    await expect(ui.alert('The console is offline')).toBeVisible();
    await expect(ui.map.getByRole('img', { name: /Scout.*last seen/ })).toBeVisible();
    await ui.button('Stop all').click();
    await expect(ui.alert('Stop was not confirmed')).toBeVisible();
    await ui.button('Send the answer').click();
    await expect(ui.alert('not answering', ui.card)).toBeVisible();

    await lab.start({ demo: true });
    await expect(ui.alert('The console is offline')).toHaveCount(0);
    await expect(ui.alert('not answering', ui.card)).toHaveCount(0);
    await ui.taskIs(goal, 'Interrupted');
    await expect(ui.card).toContainText('Interrupted');
    await expect(ui.card.getByRole('textbox')).toHaveValue('Beyond the kitch');

    await ui.robotIsReady();
    await ui.button('Resume', ui.card).click();
    await ui.taskIs(goal, 'Waiting for help');
    await expect(ui.card).not.toContainText('Interrupted');
    await ui.button('Point on the map').click();
    const [floor] = await lab.call('floors.list', {});
    await ui.clickPoint({ x: 1.5, y: 6.1 }, await lab.call('floors.map', { id: floor.id }));
    await ui.taskIs(goal, 'Succeeded');
  },
);

test.describe('outside the demo', () => {
  test.use({ demo: false });

  test('Stop latches and pauses, and only Release then Resume goes on', async ({ lab, ui }) => {
    await lab.addRobot(CORRIDOR, '--robot', 'base');
    await ui.robotIsReady('Lab');
    await lab.call('places.create', { name: 'lift', floor: 'Lab', x: 39, y: 1 });
    await ui.giveTask(GOAL, 'Lab');
    await ui.taskIs(GOAL, 'Running');

    await ui.button('Stop all').click();
    await expect(ui.alert('Stop is latched')).toBeVisible();
    await expect(ui.robotRows).toContainText('Stopped');
    await ui.taskIs(GOAL, 'Paused');
    await expect(ui.task).toContainText('Nothing moves until you resume');

    await ui.button('Resume', ui.task).click();
    await expect(ui.alert(/stop/i, ui.task)).toBeVisible();
    const halted = await lab.pose();
    await ui.isAccessibleInBothThemes();

    await ui.button('Release all').click();
    await expect(ui.alert('Stop is latched')).toHaveCount(0);
    await ui.taskIs(GOAL, 'Paused');
    expect(distance(await lab.pose(), halted)).toBeLessThan(0.05);

    await ui.button('Resume', ui.task).click();
    await ui.taskIs(GOAL, 'Succeeded');
    expect(distance(await lab.pose(), halted)).toBeGreaterThan(1);
  });

  test('a pane that fails leaves Stop working', async ({ lab, page }) => {
    const { url } = await lab.simulate('--robot', 'base');
    await lab.call('robots.add', { name: 'Ada', url });
    await page.route('**/api/places.*', (route) => route.fulfill({ json: [null] }));
    await page.goto(lab.served.url);
    const ui = new Screen(page);
    await expect(ui.alert('The memory could not be shown')).toBeVisible();
    await ui.button('Stop all').click();
    await expect(ui.robotRows).toContainText('Stopped');
  });
});
