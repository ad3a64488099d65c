import { busyMonths } from '../insight/busy-months.ts';
import { writePast } from '../insight/past.ts';
import { expect, test } from './fixtures.ts';
import { freeMap, HALL } from './samples.ts';

test.use({ demo: false, timezoneId: 'Pacific/Auckland' });

const markup = (word: string) => `<img id="made" src="x">${word}`;

/** Ada, who is offline, worked on 1 and 3 June by Auckland's calendar, which is 12 hours ahead of UTC. */
async function threeDaysInJune(lab) {
  await lab.call('floors.import', { name: 'Lab', map: freeMap(240, 160) });
  await lab.call('places.create', { name: markup('Kiosk'), floor: 'Lab', x: 9, y: 2 });
  const simulator = await lab.simulate('--world', lab.world(HALL), '--robot', 'base');
  await simulator.kill();
  const { id } = await lab.call('robots.add', { name: markup('Ada'), url: simulator.url });
  writePast(lab.data, (past) => {
    const ada = { robotId: id, goal: markup('kiosk') };
    const first = past.task({ ...ada, ended: '2026-05-31T13:00Z', seconds: 200, decisions: 9 });
    const words = { question: markup('Where?'), text: markup('Café'), author: 'Zoë' };
    const answer = past.question(first, { asked: '2026-05-31T12:58Z', wait: 30, ...words });
    past.link(answer, 'P1');
    past.question(first, { asked: '2026-05-31T12:59Z', wait: null, kind: 'door' });
    past.holdup(first, { held: '2026-05-31T12:59Z', x: 8, y: 2, cause: 'door' });
    const again = past.task({ ...ada, ended: '2026-06-03T01:00Z', seconds: 40, decisions: 2 });
    past.reuse(answer, again, 'place');
    past.holdup(again, { held: '2026-06-03T00:59Z', x: 8.4, y: 2, detail: markup('Trolley') });

    const other = {
      robotId: past.robot('Bo'),
      goal: '去六楼电梯口',
      status: 'failed',
      decisions: 4,
    };
    const failed = past.task({ ...other, ended: '2026-06-03T02:00Z' });
    for (let i = 0; i < 30; i++)
      past.question(failed, { asked: '2026-06-03T01:30Z', text: `Step ${i}` });
  });
}

async function chooseJune({ dialog }) {
  await dialog.getByLabel('Period').selectOption('Choose dates…');
  await dialog.getByLabel('From').fill('2026-06-01');
  await dialog.getByLabel('To', { exact: true }).fill('2026-06-03');
}

test('trends, stuck spots and the dialogue show the past, with markup as text', async ({
  lab,
  ui,
  page,
}) => {
  await threeDaysInJune(lab);
  const card = (name: string) => ui.dialog.getByRole('group', { name, exact: true });
  const cells = (table: string, row: string) =>
    page.getByRole('table', { name: table }).getByRole('row', { name: row }).getByRole('cell');

  await test.step('the plots', async () => {
    await ui.button('Insight').click();
    await chooseJune(ui);
    await expect(card('Success')).toContainText('67% 1 failed');
    await expect(card('Cost per task')).toContainText('Unknown');
    await expect(card('Wait for an answer')).toContainText('10 s median · 1 unanswered');
    await expect(ui.dialog).toContainText('The built-in policy drove every task.');
    await expect(cells('First visits beside revisits', 'Revisits')).toHaveText([
      '1',
      '100%',
      '0.00',
      '2.0',
      '40 s',
      'Unknown',
      '1',
    ]);

    const decisions = page.getByRole('slider', { name: 'Decisions per task' });
    await decisions.press('Home');
    await expect(decisions).toHaveAttribute('aria-valuetext', 'Mon 1 Jun 2026: 9.0, mean');
    await expect(card('Time per task')).toContainText(/Mon 1 Jun\s+3 min 20 s/);
    await decisions.press('ArrowRight');
    await expect(decisions).toHaveAttribute('aria-valuetext', 'Tue 2 Jun 2026: No tasks');
    // Two dots, and no line through the day between them.
    await expect(decisions.locator('.line')).toHaveAttribute('d', /^M[^ML]+M[^ML]+$/);
    await ui.dialog.getByLabel('Split first visits').check();
    await decisions.hover({ position: { x: 250, y: 40 } });
    await expect(card('Decisions per task')).toContainText(/First visits\s+4\.0\s*Revisits\s+2\.0/);
    await ui.isAccessibleInBothThemes();
  });

  await test.step('one robot, as a table', async () => {
    await ui.dialog.getByLabel('Split first visits').uncheck();
    await ui.dialog.getByLabel('Robot').selectOption(markup('Ada'));
    await ui.dialog.getByLabel('As a table').check();
    await expect(cells('Figures by day', 'Whole period')).toHaveText([
      '2',
      '100%',
      '1.0',
      '5.5',
      '2 min 0 s',
      'Unknown',
      '1',
      '30 s',
      '1',
    ]);
  });

  await test.step('a stuck spot leads to its replays', async () => {
    await ui.tab('Stuck spots').click();
    const disc = page.getByRole('application', { name: 'Stuck spots on Lab' }).getByRole('button');
    await expect(disc).toHaveAttribute(
      'title',
      `Near ${markup('Kiosk')}: 2 holdups. Closed door 1 · Obstacle 1`,
    );
    await disc.click();
    const holdups = page.getByRole('list', { name: 'Holdups' }).getByRole('listitem');
    await expect(holdups.first()).toContainText(`${markup('Ada')} · ${markup('kiosk')}`);
    await expect(holdups.first()).toContainText(`12:59 · ${markup('Trolley')}`);
    await expect(page.locator('#made')).toHaveCount(0);
    const replay = ui.button('Replay', holdups.first());
    await expect(replay).toHaveAttribute('title', 'Replay the task T2');
    await replay.click();
    await expect(page.getByRole('dialog', { name: 'Insight' })).toHaveCount(0);
    await page.keyboard.press('Escape');
    await expect(ui.dialog).toHaveAccessibleName('Insight');

    await ui.button('Show on the live map').click();
    await expect(ui.map.getByRole('img', { name: 'Shown here' })).toBeVisible();
  });

  await test.step('the dialogue is searched, filtered and paged', async () => {
    const entries = page.getByRole('list', { name: 'Dialogue' }).locator('> li');
    const search = page.getByRole('searchbox', { name: 'Search the dialogue' });
    await ui.tab('Dialogue').click();
    await search.fill('电梯');
    await expect(ui.memory).toContainText('Over 25 questions found');
    await ui.button('Older').click();
    await expect(entries).toHaveText([/Step 4/, /Step 3/, /Step 2/, /Step 1/, /Step 0/]);
    await search.fill('step 29');
    await expect(entries).toHaveText([/Step 29/]);
    await search.fill('CAFE zoe');
    await expect(entries).toContainText([markup('Where?')]);
    await expect(entries).toContainText([markup('Café')]);
    await expect(ui.button('Replay', entries)).toHaveAttribute('title', 'Replay the task T1');

    await search.clear();
    await ui.button('Filter').click();
    await ui.memory.getByLabel('From').fill('2026-06-01');
    await ui.memory.getByLabel('To', { exact: true }).fill('2026-06-01');
    await expect(entries).toHaveText([/Withdrawn/, /Café/]);
    await page.getByLabel('Filter by robot').selectOption(markup('Ada'));
    await page.getByLabel('Filter by kind').selectOption('Door');
    await expect(entries).toHaveText([/Withdrawn/]);
    await page.getByLabel('Filter by place').fill('kiosk');
    await expect(page.getByRole('listbox').getByRole('option')).toContainText([markup('Kiosk')]);
    await expect(page.locator('#made')).toHaveCount(0);
    await page.keyboard.press('Enter');
    await expect(ui.memory).toContainText('No question passes these filters.');
    await page.getByLabel('Filter by kind').selectOption('All kinds');
    await expect(entries).toHaveText([/Café/]);
    await search.fill('%');
    await ui.button('Clear the filters').click();
    await expect(ui.memory).toContainText('No question, answer, goal or author has “%”.');
  });
});

test(
  'Insight says when it is empty, refused or offline, and holds months',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    await ui.button('Insight').click();
    await expect(ui.dialog).toContainText('No tasks in this period');
    await ui.isAccessibleInBothThemes();
    await ui.tab('Stuck spots').click();
    await expect(ui.dialog).toContainText('No robot got stuck');
    await chooseJune(ui);
    await ui.dialog.getByLabel('From').fill('2026-06-04');
    await expect(ui.alert('The period ends before it begins.')).toBeVisible();

    await lab.call('floors.import', { name: 'Lab', map: freeMap(240, 160) });
    await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', x: 9, y: 2 });
    await lab.served.kill('SIGTERM');
    writePast(lab.data, (past) => {
      busyMonths(past, { robotIds: [past.robot('Bo')], days: 120, tasksADay: 10 });
      const floorId = past.floor(markup('Annex'));
      past.holdup('T1', { held: Date.now(), x: 1, y: 1, floorId });
    });
    await ui.dialog.getByLabel('Period').selectOption('Last 365 days');
    await expect(ui.dialog).toContainText('The console is offline');
    await lab.start({ demo: false });

    const spots = page.getByRole('list', { name: 'Stuck spots' }).locator('> li');
    await spots.first().getByRole('button').press('Enter');
    await expect(spots.first()).toContainText(/Closed door.*And \d+ earlier holdups/s);
    await ui.isAccessibleInBothThemes();
    await ui.dialog.getByLabel('Floor', { exact: true }).selectOption(markup('Annex'));
    await expect(spots).toHaveText([/At 1\.0, 1\.0/]);
    await expect(ui.dialog).toContainText('This floor has no map.');
    await expect(page.locator('#made')).toHaveCount(0);

    await ui.tab('Trends').click();
    await expect(page.getByRole('slider')).toHaveCount(8);
    const overflow = await ui.dialog.evaluate(
      (dialog) =>
        [...dialog.querySelectorAll('.scrolls, .card, [aria-label="Comparison"]')].filter(
          (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight,
        ).length,
    );
    expect(overflow).toBe(0);
    await ui.dialog.getByLabel('Period').selectOption('Last 7 days');
    await ui.dialog.getByLabel('As a table').check();
    await expect(ui.dialog.getByRole('row')).toHaveCount(9);
    await ui.isAccessibleInBothThemes();

    await page.keyboard.press('Escape');
    await ui.tab('Dialogue').click();
    await ui.button('Filter').click();
    await page.getByLabel('Filter by place').press('ArrowDown');
    await expect(page.getByRole('listbox')).toBeVisible();
    await ui.isAccessibleInBothThemes();
  },
);

test(
  'slow reads of the history take one connection, and leave the rest for Stop',
  { tag: '@long' },
  async ({ ui, page }) => {
    const held = [];
    await page.route('**/api/insight.*', (route) => void held.push(route));
    await ui.button('Insight').click();
    await expect(ui.dialog.getByRole('status')).toHaveText('Loading…');
    for (const tab of ['Summary', 'Trends', 'Summary', 'Stuck spots']) await ui.tab(tab).click();
    expect(held).toHaveLength(1);

    await held[0].continue();
    await expect.poll(() => held[1]?.request().url()).toContain('insight.stuckSpots');
    await held[1].abort();
    await expect(ui.alert('The console is not answering.')).toBeVisible();
    await page.unrouteAll();
    await ui.button('Try again').click();
    await expect(ui.dialog).toContainText('No robot got stuck');
  },
);
