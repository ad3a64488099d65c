import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writePast } from '../insight/past.ts';
import { expect, test } from './fixtures.ts';
import { HALL } from './samples.ts';

test.use({ demo: false });

const HOUR = 3_600_000;
const markup = '<img id="made" src="x">';
const stripOf = (page) => page.getByRole('region', { name: 'Shift summary' });

/** Closes the page, and opens it again some hours later by the browser's clock. */
async function comeBack(page, lab, hours: number) {
  const now = await page.evaluate(() => Date.now());
  await page.goto('about:blank');
  await page.clock.setSystemTime(now + hours * HOUR);
  await page.goto(lab.served.url);
  await expect(page.getByRole('main')).toBeVisible();
}

test('the summary greets an operator who has been away, and leads to what needs them', async ({
  lab,
  ui,
  page,
}) => {
  const strip = stripOf(page);
  const need = (name: string) => ui.dialog.getByRole('group', { name });
  const robotId = await lab.addRobot(HALL, '--robot', 'base');
  await ui.robotIsReady('Lab');
  await expect(strip).toHaveCount(0);

  await test.step('a page left open all night', async () => {
    await page.clock.install();
    await comeBack(page, lab, 0);
    await expect(strip).toHaveCount(0);
    await ui.box('Task for').fill('half a thought');

    await lab.call('tasks.create', {
      robotId,
      goal: `${markup} moon`,
      limits: { questions: 0, decisions: 1 },
    });
    await lab.call('tasks.create', { robotId, goal: `${markup} star` });
    await expect(ui.card).toHaveCount(1);
    await ui.box('Task for').focus();
    await page.clock.fastForward(9 * HOUR);
    await expect(strip).toContainText('0 of 1 task succeeded.');
    await expect(ui.box('Task for')).toBeFocused();
    await ui.button('Stop all').click({ trial: true });
    await ui.button('Point on the map').click({ trial: true });
    await ui.button('1 open question', strip).click();
    await expect(ui.card).toBeFocused();
  });

  await test.step('each need has its way on', async () => {
    await lab.call('robots.stop', {});
    await strip.getByRole('button', { name: /^Summary/ }).click();
    await expect(need('1 robot under Stop')).toContainText('Ada');
    await expect(need('1 open question')).toContainText(`${markup} star`);
    await expect(need('1 failed task')).toContainText(`${markup} moon`);
    await expect(page.locator('#made')).toHaveCount(0);
    await ui.isAccessibleInBothThemes();
    await ui.button('Show the task', need('1 task to resume')).click();
    await expect(ui.robotRows.getByRole('button').first()).toBeFocused();
    await expect(ui.button('Resume', ui.task)).toBeVisible();
  });

  await test.step('a short break brings none, and a long one does', async () => {
    await ui.button('Dismiss the summary').click();
    await expect(strip).toHaveCount(0);
    await comeBack(page, lab, 1.5);
    await expect(strip).toHaveCount(0);
    await ui.button('Insight').click();
    await ui.tab('Summary').click();
    await expect(need('1 failed task')).toBeVisible();
    await comeBack(page, lab, 3);
    await expect(strip).toContainText('no task was completed.');
  });
});

test(
  'each operator has an absence of their own, which all tabs share',
  { tag: '@long' },
  async ({ lab, ui, page, context }) => {
    const strip = stripOf(page);
    async function become(name: string) {
      await page.getByRole('button', { name: /set your name/ }).click();
      await ui.box('Your name').fill(name);
      await page.keyboard.press('Enter');
      await page.clock.runFor(3000);
    }
    await page.clock.install();
    await comeBack(page, lab, 0);
    await become('Ann');
    await become('Bob');
    for (let hour = 0; hour < 3; hour++) {
      await page.clock.fastForward(HOUR);
      await page.keyboard.press('Shift');
    }
    await expect(strip).toHaveCount(0);
    await become('Ann');
    await expect(strip).toContainText('Nothing needs you.');
    await ui.button('Dismiss the summary').click();

    const other = await context.newPage();
    await other.goto(lab.served.url);
    await expect(other.getByRole('main')).toBeVisible();
    await page.clock.fastForward(9 * HOUR);
    await expect(strip).toBeVisible();
    await ui.button('Dismiss the summary', other).click();
    await expect(strip).toHaveCount(0);
    await other.close();
  },
);

test(
  'the summary leads to robots, the review, alignments and backups',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    async function follow(need: string, action: string) {
      await ui.button('Insight').click();
      await ui.tab('Summary').click();
      await ui.button(action, ui.dialog.getByRole('group', { name: need })).click();
    }
    const robotId = await lab.addRobot(HALL, '--robot', 'base', '--battery', '40');
    await ui.robotIsReady('Lab');

    await test.step('two answers that disagree', async () => {
      const answer = async (reply: object) => {
        await expect(ui.card).toHaveCount(1);
        const [{ id }] = await lab.call('help.list', {});
        await lab.call('help.answer', { id, ...reply });
        await expect(ui.card).toHaveCount(0);
      };
      const question = { kind: 'direction', question: 'Where is the printer?' };
      const first = await lab.drive('printer');
      await first('ask', question);
      await answer({ point: { x: 2, y: 6 } });
      await lab.call('tasks.cancel', await lab.newestTask());
      const second = await lab.drive('printer');
      await second('ask', question);
      await expect(ui.decisions).toHaveText([/Answered from memory/]);
      await second('ask', question);
      await answer({ point: { x: 10, y: 6 } });
      await lab.call('tasks.cancel', await lab.newestTask());
      await follow('1 disputed answer', 'Review');
      await expect(ui.button('Both are right')).toBeVisible();
      await expect(ui.tab('Review')).toBeFocused();
    });

    await test.step('a robot that is flat, and then offline', async () => {
      await lab.call('robots.update', { id: robotId, name: markup, lowBattery: 50 });
      await follow('1 robot low on battery', 'Show the robot');
      await expect(ui.robotRows.getByRole('button').first()).toBeFocused();
      await lab.simulators[0].kill();
      await follow('1 robot offline', 'Show the robot');
    });

    await test.step('a map that may lie either way round', async () => {
      await lab.addRobot(HALL, '--robot', 'turtlebot', '--undeclared', '--map-frame=7,-3,2.1');
      await follow('1 map to align', 'Align');
      await expect(ui.button('Accept this alignment')).toBeVisible();
      await page.keyboard.press('Escape');
    });

    await test.step('a place in doubt, and a backup that failed', async () => {
      const { id } = await lab.call('places.create', { name: markup, floor: 'Lab', x: 2, y: 2 });
      await lab.served.kill('SIGTERM');
      writePast(lab.data, (past) => {
        past.doubt(id, 'The walls have moved.');
        past.damagedPhoto();
      });
      rmSync(join(lab.data, 'backups'), { recursive: true, force: true });
      await lab.start({ demo: false });
      await ui.tab('Places').click();
      await follow('1 place to review', 'Review');
      await expect(page.getByRole('region', { name: 'Under review' })).toContainText(markup);
      await follow('A storage problem', 'Open Storage');
      await expect(ui.tab('Storage')).toHaveAttribute('aria-selected', 'true');
      await page.keyboard.press('Escape');

      await ui.button('Insight').click();
      await expect(ui.dialog.getByRole('group', { name: '1 robot offline' })).toContainText(markup);
      await expect(ui.dialog.getByRole('group', { name: '1 place to review' })).toContainText(
        markup,
      );
      await expect(page.locator('#made')).toHaveCount(0);
    });
  },
);
