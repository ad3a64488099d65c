import { expect, test } from './fixtures.ts';

test(
  'every one-click answer reaches an outside agent',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    await ui.robotIsReady();
    const use = await lab.drive('Ask about', 'Scout');
    await expect(ui.robots).toContainText('Waiting for the outside agent');
    await expect(ui.box('Message to the Navigator')).toBeVisible();
    await expect(ui.task).not.toContainText('tokens');

    for (const [kind, text, opened] of [
      ['landmark', 'Yes', null],
      ['target', 'No', null],
      ['door', "Can't open it", false],
      ['assist', 'I cleared the way', true],
      ['assist', "Can't help", false],
      ['direction', "I don't know", null],
      ['direction', 'C1', null],
    ] as const) {
      const question = `Will you say "${text}"?`;
      await use('ask', { kind, question });
      await expect(ui.card).toContainText(question);
      if (text === 'C1') {
        const [{ candidates }] = await lab.call('help.list', {});
        await expect(ui.map.getByRole('img', { name: /^C\d/ })).toHaveCount(candidates.length);
        for (const { id, state } of candidates) {
          await expect(ui.map.getByRole('img', { name: `${id}:` })).toContainClass(state);
        }
        await ui.button(text, ui.card).hover();
        await expect(ui.map.locator('.picked')).toHaveText(text);
      }
      await ui.button(text, ui.card).click();
      await expect(ui.card).toHaveCount(0);
      const [{ answer }] = await lab.call('dialogue.list', {});
      expect(answer).toMatchObject({ text, opened, point: null });
    }
    await expect(ui.map.getByRole('img', { name: 'where you pointed' })).toBeVisible();

    await ui.decisions.last().getByRole('button').click();
    await expect(page.getByRole('region', { name: 'What the agent said' })).toContainText(
      'landmark',
    );
  },
);

test(
  'several cards keep their own typing, and are answered in any order',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    await ui.robotIsReady();
    await (
      await lab.drive('First', 'Scout')
    )('ask', { kind: 'direction', question: 'Which way?' });
    await expect(ui.card).toHaveCount(1);
    await (
      await lab.drive('Second', 'Courier')
    )('ask', { kind: 'target', question: 'This one?' });
    await expect(ui.card).toHaveText([/Scout.*Which way/s, /Courier.*This one/s]);
    await expect(page).toHaveTitle(/^\(2\) Help needed/);
    await ui.isAccessibleInBothThemes();

    await ui.card.first().getByRole('textbox').fill('Past the kitchen');
    await expect(ui.card.last().getByRole('textbox')).toHaveValue('');
    await ui.button('Point on the map', ui.card.first()).click();
    await ui.button('No', ui.card.last()).click();
    await expect(page).toHaveTitle(/^\(1\) Help needed/);
    await expect(ui.map).toContainText('Click where Scout should go');
    await ui.clickGrid(0.5, 0.35);
    await expect(ui.card).toHaveCount(0);
    expect(await lab.call('dialogue.list', {})).toMatchObject([
      { question: 'This one?', answer: { text: 'No', point: null } },
      { question: 'Which way?', answer: { text: 'Past the kitchen', point: expect.any(Object) } },
    ]);
  },
);

test(
  'the built-in policy takes no messages, and its decisions open',
  { tag: '@long' },
  async ({ ui }) => {
    await ui.giveTask('Go to the lift');
    await ui.button("I don't know").waitFor();
    await expect(ui.box('Message to the Navigator')).toHaveCount(0);
    await ui.decisions.last().getByRole('button').click();
    await expect(ui.dialog).toContainText('"kind": "direction"');
    await expect(ui.dialog).toContainText('It has not finished yet');
    await ui.button('Close').click();

    await ui.button("I don't know").click();
    await ui.button('Pause').click();
    await ui.taskIs('Go to the lift', 'Paused');
    await ui.decisions.last().getByRole('button').click();
    await expect(ui.dialog).toContainText(/Answered.*"answer": "I don't know"/s);
    await ui.isAccessibleInBothThemes();
  },
);
