import { expect, test } from './fixtures.ts';
import { BARE_ROOM } from './samples.ts';

test.use({ demo: false });

const marked = (word: string) => `<img src=x id=made>${word}</b>&amp;`;

test(
  'markup in a name, a question or an answer stays text, at the desk and on a phone',
  { tag: '@long' },
  async ({ lab, ui, page, phone }) => {
    const [robot, place, question, words, person] = [
      'robot',
      'place',
      'question',
      'answer',
      'person',
    ].map(marked);
    await lab.addRobots(BARE_ROOM, [robot, 'Bea']);
    await ui.robotIsReady('Lab');
    await lab.call('places.create', { name: place, floor: 'Lab', x: 7, y: 4 });
    await lab.call('phones.turnOn', { address: '127.0.0.1', port: 0 });
    await phone.page.goto((await lab.call('phones.invite', {})).url);
    await phone.box('Your name').fill(person);
    await phone.button('Pair').tap();

    const use = await lab.drive(place, robot);
    await use('ask', { kind: 'landmark', question });
    for (const screen of [ui, phone]) {
      await expect(screen.card.getByRole('heading')).toHaveText(question);
      await expect(screen.button(place, screen.map)).toHaveAttribute('title', place);
      await expect(screen.map.getByRole('img', { name: `Asked here: ${question}` })).toBeVisible();
      await expect(screen.map).toContainText(robot);
    }
    await ui.box('Your answer').fill(words);
    await phone.box('Your answer').fill(words);
    await phone.button('Send the answer').tap();
    await expect(ui.queue).toContainText(`${person} answered: ${words}`);
    await expect(ui.queue).toContainText(`You had typed: ${words}`);

    await use('ask', { kind: 'target', question: 'And now?' });
    for (const screen of [ui, phone]) {
      const earlier = screen.card.getByRole('list', { name: 'Earlier answers' });
      for (const text of [question, words, person]) await expect(earlier).toContainText(text);
      await screen.isAccessibleInBothThemes();
    }
    await ui.tab('Dialogue').click();
    for (const text of [robot, question, words, person])
      await expect(ui.memory).toContainText(text);
    await ui.button('Pair a phone').click();
    await expect(ui.button(`Revoke ${person}`)).toBeVisible();
    for (const { page } of [ui, phone]) await expect(page.locator('#made')).toHaveCount(0);
    await expect(page).toHaveTitle(/^\(1\)/);
  },
);
