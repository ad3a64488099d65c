import { startWebhook } from '../support/webhook.ts';
import { expect, test } from './fixtures.ts';
import { BARE_ROOM } from './samples.ts';

test.use({ demo: false });

const HALL = {
  ...BARE_ROOM,
  furniture: [{ kind: 'sofa', at: [9.4, 4], facing: 180, colour: 'green' }],
};

/** Notes what the page asks of the browser, and lets it through. */
function watchAlerts() {
  window.alerts = { notifications: [], tones: 0 };
  window.Notification = class extends Notification {
    static permission = 'granted';
    constructor(title, options) {
      super(title, options);
      window.alerts.notifications.push(
        (this.record = { title, body: options.body, isClosed: false }),
      );
    }
    close() {
      this.record.isClosed = true;
    }
  };
  window.OscillatorNode = class extends OscillatorNode {
    start(when) {
      window.alerts.tones++;
      super.start(when);
    }
  };
}

test('a question alerts, and is answered on a photo, by the keys and from an earlier answer', async ({
  lab,
  ui,
  page,
}) => {
  await lab.addRobots(HALL, ['Ada']);
  await ui.robotIsReady('Lab');
  await page.evaluate(watchAlerts);
  const alerts = () => page.evaluate(() => window.alerts);
  const lastAnswer = async () => (await lab.call('dialogue.list', {}))[0].answer;
  const use = await lab.drive('the sofa');
  async function ask(kind: string, question: string) {
    await use('ask', { kind, question });
    await expect(ui.card).toContainText(question);
  }

  await ask('direction', 'Which way is the sofa?');
  await expect(page).toHaveTitle('(1) Help needed · EvoLife Console');
  const notification = { title: 'Ada needs help', body: 'Which way is the sofa?' };
  expect(await alerts()).toEqual({
    notifications: [{ ...notification, isClosed: false }],
    tones: 0,
  });
  await ui.button('Operator: set your name').click();
  await ui.box('Your name').fill('Day shift');
  await page.keyboard.press('Enter');

  await ui.button('Point on the front view').click();
  const photo = ui.dialog.getByRole('button', { name: /Aim with/ });
  await expect(photo.locator('img')).toBeVisible();
  const { width, height } = await photo.boundingBox();
  const position = { x: 0.5 * width, y: 0.7 * height };
  await photo.hover({ position });
  await expect(ui.dialog.getByRole('status')).toHaveText(/^\d\.\d m away$/);
  await ui.isAccessibleInBothThemes();
  await photo.click({ position });
  await expect(ui.card).toHaveCount(0);
  const { point, author } = await lastAnswer();
  expect({ author, isAhead: point.x > 3, y: point.y }).toEqual({
    author: 'Day shift',
    isAhead: true,
    y: expect.closeTo(2, 1),
  });
  expect((await alerts()).notifications).toEqual([{ ...notification, isClosed: true }]);

  await ui.button('Alerts').click();
  await page.getByRole('checkbox', { name: 'Play a sound' }).check();
  await page.keyboard.press('Escape');
  const { tones } = await alerts();
  await ask('target', 'Is it the green one?');
  expect((await alerts()).tones).toBeGreaterThan(tones);
  await expect(ui.card.getByRole('list', { name: 'Earlier answers' })).toContainText('Day shift');
  for (const opener of ['Import', 'Export', 'Retract…']) {
    if (opener === 'Retract…') await ui.tab('Dialogue').click();
    await ui.button(opener).click();
    await ui.dialog.press('i');
    await expect(page.getByRole('dialog', { name: 'Insight' })).toHaveCount(0);
    await page.keyboard.press('q');
    await expect(ui.dialog).toHaveCount(0);
    await expect(ui.card).toBeFocused();
  }
  await ui.isAccessibleInBothThemes();
  await page.keyboard.press('e');
  await expect(ui.card).toHaveCount(0);
  expect(await lastAnswer()).toMatchObject({ point });

  await ask('landmark', 'A plant, then?');
  await page.keyboard.type('qrno, any quay');
  await page.reload();
  await expect(ui.box('Your answer')).toHaveValue('no, any quay');
  await page.keyboard.press('q');
  await page.keyboard.press('p');
  await expect(photo.locator('img')).toBeVisible();
  await page.keyboard.press('2');
  await expect(photo).toHaveAccessibleName(/^The left view/);
  await expect(photo.locator('img')).toBeVisible();
  for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(ui.card).toHaveCount(0);
  const typed = await lastAnswer();
  expect([typed.text, typed.point.x, typed.point.y > 2.5]).toEqual([
    'no, any quay',
    expect.closeTo(2, 1),
    true,
  ]);

  await page.keyboard.press('?');
  await expect(ui.dialog).toContainText('Stop all robots, even while typing');
  await ui.isAccessibleInBothThemes();
  await page.keyboard.press('Shift+Escape');
  await expect(ui.alert('Stop is latched')).toBeVisible();
  await expect(ui.dialog).toBeVisible();
});

test(
  'four cards keep their places while others answer, and every key works',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    const names = ['Ada', 'Bea', 'Cy', 'Dot'];
    await lab.addRobots(HALL, names);
    await expect(ui.robotRows).toHaveCount(4);
    await ui.robotIsReady('Lab');
    const questions = [
      ['door', 'Could you open the door ahead of me?'],
      ['target', 'Am I at the sofa?'],
      ['direction', 'Which way is the lift?'],
      ['landmark', 'Is this the plant that I am to turn left at?'],
    ];
    for (const [index, [kind, question]] of questions.entries()) {
      await (
        await lab.drive(`Errand ${index + 1}`, names[index])
      )('ask', { kind, question });
      await expect(ui.card).toHaveCount(index + 1);
    }
    await ui.isAccessibleInBothThemes();
    const [first, second] = await lab.call('help.list', {});

    await ui.card.first().getByRole('textbox').fill('On my way');
    const yes = ui.button('Yes', ui.card.filter({ hasText: 'Bea' }));
    await yes.hover();
    const before = await yes.boundingBox();
    await lab.call('help.answer', { id: first.id, opened: false, author: 'Corridor' });
    await expect(ui.queue).toContainText(/Corridor answered:.*You had typed: On my way/s);
    expect(Math.abs((await yes.boundingBox()).y - before.y)).toBeLessThan(1);
    await ui.isAccessibleInBothThemes();
    const note = ui.queue.getByRole('status').filter({ hasText: 'You had typed' });
    await ui.map.hover();
    await expect.poll(async () => (await note.boundingBox()).height).toBeLessThan(150);
    await ui.button('Dismiss', ui.queue).click();

    await page.keyboard.press('k');
    await expect(ui.card.last()).toBeFocused();
    await page.keyboard.press('n');
    await expect(ui.card).toHaveCount(2);
    // With no card chosen, a second press answers nobody.
    await page.keyboard.type('njj2');
    await expect(ui.card).toHaveCount(1);
    expect(await lab.call('dialogue.list', {})).toMatchObject([
      { answer: { text: 'No' } },
      { answer: { text: 'C2' } },
      { answer: { author: 'Corridor' } },
    ]);

    await page.keyboard.type('qm');
    await expect(ui.map).toContainText('Click where Bea should go');
    await page.keyboard.press('Enter');
    await expect(ui.card).toHaveCount(0);
    expect((await lab.call('help.get', second)).answer.point).not.toBeNull();

    await page.keyboard.type(']tHello');
    await expect(ui.box('Task for Bea')).toHaveValue('Hello');
    await ui.box('Task for Bea').blur();
    await page.keyboard.type('/sofa');
    await expect(page.getByRole('searchbox', { name: 'Search places' })).toHaveValue('sofa');

    for (const [wanted, title] of Object.entries({
      settings: 'Settings',
      phone: 'Pair a phone',
      insight: 'Insight',
      shortcuts: 'Keyboard shortcuts',
    })) {
      await page.evaluate((wanted) => (location.hash = `show=${wanted}`), wanted);
      await expect(ui.dialog).toHaveAccessibleName(title);
    }
    await page.getByRole('checkbox', { name: 'Use single letters' }).uncheck();
    await page.keyboard.press('Escape');
    await page.keyboard.press('?');
    await expect(ui.dialog).toHaveCount(0);
  },
);

test(
  'with two robots asking, the map follows the card in hand',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    const names = ['Ada', 'Courier', 'Cy'];
    await lab.addRobots(HALL, names);
    await expect(ui.robotRows).toHaveCount(3);
    await ui.robotIsReady('Lab');
    for (const [index, name] of names.slice(1).entries()) {
      const use = await lab.drive('the lift', name);
      await use('ask', { kind: 'direction', question: `Which way, ${name}?` });
      await expect(ui.card).toHaveCount(index + 1);
    }
    const [first, second] = await lab.call('help.list', {});
    const drawn = ui.map.getByRole('img', { name: /^C\d+:/ });
    async function mapShows({ candidates }, hue: string) {
      await expect(drawn).toContainClass(candidates.map(() => hue));
    }

    await mapShows(first, 'hue-1');
    await ui.card.last().getByRole('heading').hover();
    await mapShows(second, 'hue-2');
    await page.keyboard.press('q');
    await mapShows(first, 'hue-1');
    await ui.isAccessibleInBothThemes();
  },
);

test('an unanswered question goes to the webhook that was set up, and the robot gives up', async ({
  lab,
  ui,
  page,
}) => {
  const webhook = await startWebhook([404]);
  await lab.addRobots(HALL, ['Ada']);
  await ui.button('Alerts').click();
  await ui.button('If nobody answers…').click();
  await page.getByRole('combobox', { name: 'Format' }).selectOption('ntfy');
  await ui.box('Webhook').fill(webhook.url);
  await ui.button('Send a test message').click();
  await expect(ui.alert('answered with status 404')).toBeVisible();
  await ui.button('Send a test message').click();
  await expect(ui.dialog).toContainText('It was accepted');
  await page.getByRole('spinbutton', { name: /^After/ }).fill('0');
  await page.getByRole('spinbutton', { name: 'Give up after' }).fill('0.05');
  await ui.button('Save').click();
  await expect(ui.dialog).toContainText(`ntfy messages go to ${webhook.host}`);
  await expect(ui.box('Another webhook')).toHaveValue('');
  await ui.isAccessibleInBothThemes();
  await ui.button('Close').click();

  await ui.giveTask('the lift', 'Lab');
  await expect(ui.card).toContainText('Gives up in');
  await ui.taskIs('the lift', 'Failed');
  await expect(ui.task).toContainText('It gave up, because nobody answered within 3 seconds');
  await expect
    .poll(() => webhook.received.slice(2).map(({ query }) => query.title))
    .toEqual(['Ada needs help', 'Ada is no longer waiting']);
  webhook.close();
});
