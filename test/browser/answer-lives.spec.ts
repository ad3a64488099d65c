import { expect, test } from './fixtures.ts';
import { HALL } from './samples.ts';

test.use({ demo: false });

const HOUR = 3_600_000;

test(
  'an answer has a life, is reused, is disputed, and is retracted with its place',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    const robotId = await lab.addRobot(HALL, '--robot', 'base');
    const entries = page.getByRole('list', { name: 'Dialogue' }).locator('> li');
    const life = page.getByLabel('How long the answer holds');
    async function send(goal: string) {
      await ui.robotIsReady('Lab');
      await lab.call('tasks.create', { robotId, goal });
    }
    async function point(x: number, y: number) {
      const [{ id }] = await lab.call('floors.list', {});
      await ui.button('Point on the map').click();
      await ui.clickPoint({ x, y }, await lab.call('floors.map', { id }));
    }

    await test.step('its life is chosen on the card', async () => {
      await send('kiosk');
      await life.selectOption('Until…');
      await page.getByLabel('When the answer ends').fill('2020-01-01T12:00');
      await ui.button("I don't know").click();
      await expect(ui.alert('in the future', ui.card)).toBeVisible();
      await life.selectOption('For an hour');
      await point(2.5, 3);
      await ui.taskIs('kiosk', 'Succeeded');
      const [{ answer }] = await lab.call('dialogue.list', {});
      expect((answer.expiresAt - answer.answeredAt) / HOUR).toBeCloseTo(1, 1);
    });

    await test.step('each reuse is shown', async () => {
      await send('the kiosk');
      await ui.taskIs('the kiosk', 'Succeeded');
      await ui.tab('Dialogue').click();
      await expect(entries).toHaveText([/Operator · Until/]);
      await ui.button('Reused by 1 task').click();
      await expect(page.getByRole('list', { name: 'Reuses' })).toContainText('Ada · the kiosk');
    });

    await test.step('retracting lists what relied on it, and is undone whole', async () => {
      await ui.button('Retract…').click();
      await expect(ui.dialog).toContainText(/kiosk\s*Will be retired.*2 tasks relied on it/is);
      await ui.isAccessibleInBothThemes();
      await ui.box('Reason').fill('That is the shop');
      await page.keyboard.press('Enter');
      await expect(entries).toHaveText([/Retracted\s+by Operator.*That is the shop/s]);
      expect(await lab.call('places.list', {})).toEqual([]);
      await ui.button('Undo').click();
      await expect(ui.button('Retract…')).toBeVisible();
      expect(await lab.call('places.list', {})).toHaveLength(1);
    });

    await test.step('two that contradict each other wait in the review', async () => {
      const question = { kind: 'direction', question: 'Where is the printer?' };
      const first = await lab.drive('Find the printer');
      await first('ask', question);
      await point(2, 6);
      await expect(ui.card).toHaveCount(0);
      await ui.button('Cancel', ui.task).click();
      await ui.taskIs('Find the printer', 'Cancelled');

      const second = await lab.drive('Find the printer');
      await second('ask', question);
      await expect(ui.decisions).toHaveText([/Answered from memory/]);
      await second('ask', question);
      await point(10, 6);
      await ui.button('Disputed').first().click();
      await expect(ui.tab('Review')).toHaveText('Review 1');
      await expect(ui.memory).toContainText(/the two spots are [78]\.\d m apart/);
      await ui.button('Both are right').click();
      await expect(ui.memory).toContainText('Nothing to review');
      await ui.button('Undo').click();
      await ui.button('Retract…', page.getByRole('group', { name: 'Earlier answer' })).click();
      await ui.button('Retract', ui.dialog).click();
      await expect(ui.memory).toContainText('Nothing to review');
    });
  },
);
