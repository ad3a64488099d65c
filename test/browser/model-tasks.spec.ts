import { join } from 'node:path';
import sharp from 'sharp';
import { Memory } from '../../src-main/memory/memory.ts';
import { expect, test } from './fixtures.ts';

const MARKUP = '<img src=x id=made>';
const PRICES = { input: 2, cachedInput: 1, output: 10 };

const picture = (background: string) =>
  sharp({ create: { width: 2000, height: 1500, channels: 3, background } })
    .png()
    .toBuffer();

test.beforeEach(({ lab, model }) =>
  lab.call('settings.save', { model: model.model(undefined, { prices: PRICES }), caps: {} }),
);

test('a model’s task is watched, paused, sent a message and looked into', async ({
  lab,
  ui,
  page,
  model,
}) => {
  const turn = { text: `Turning to ${MARKUP}`, calls: [['move', { direction: 'left' }]] };
  model.script.push(turn, 'hang', ['stop', { result: 'arrived', summary: MARKUP }]);
  await ui.giveTask('Look about');
  await expect.poll(() => model.requests.length).toBe(2);
  await expect(ui.robots).toContainText('The model is thinking');
  await expect(ui.task).toContainText('1.05K tokens · cost 0.0023');

  await ui.button('Pause').dblclick();
  await ui.taskIs('Look about', 'Paused');
  await expect(ui.robots).not.toContainText('The model is thinking');
  await ui.box('Message to the Navigator').fill('That is far enough');
  await page.keyboard.press('Enter');
  await expect(ui.box('Message to the Navigator')).toHaveValue('');
  await ui.isAccessibleInBothThemes();
  await ui.button('Resume').click();
  await ui.taskIs('Look about', 'Succeeded');
  await expect(ui.decisions).toHaveText([/Finish/, /That is far enough/, /Turn left/]);
  await expect(ui.box('Message to the Navigator')).toHaveCount(0);
  expect(model.requests.at(-1).text).toContain('That is far enough');

  await ui.button('Turn left 15°').click();
  const { id } = await lab.newestTask();
  const transcript = await lab.call('tasks.transcript', { id, decision: 1 });
  const saw = page.getByRole('region', { name: 'What the model saw' });
  const said = page.getByRole('region', { name: 'What the model said' });
  await expect(saw.locator('img:visible')).toHaveCount(model.requests[0].images.length);
  expect(await saw.locator('pre').allTextContents()).toEqual([
    transcript.instructions,
    transcript.saw,
  ]);
  await expect(saw.locator('pre').first()).toBeHidden();
  await expect(said).toContainText(`Turning to ${MARKUP}`);
  await expect(said).toContainText('1,000 (200 cached)');
  await ui.isAccessibleInBothThemes();

  await test.step('Stop is in reach over two dialogs, which close one at a time', async () => {
    await saw.getByRole('button').first().click();
    await expect(ui.dialog.getByRole('img')).toBeVisible();
    await ui.button('Stop all').click();
    await ui.button('Release all').click();
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Escape');
    await expect(ui.dialog).toHaveAccessibleName('Decision 1 · Turn left 15°');
    await ui.button('Next decision').click();
    await expect(saw).toContainText('That is far enough');
    await expect(said).toContainText(MARKUP);
    expect(await page.locator('#made').count()).toBe(0);
    await page.keyboard.press('Escape');
    await expect(ui.button('Turn left 15°')).toBeFocused();
  });

  await ui.openSettings();
  await expect(page.getByRole('region', { name: 'Used today' })).toContainText('0.0046');
  await ui.button('Stop all').click();
  await expect(ui.alert('Stop is latched')).toBeVisible();
});

test(
  'on a short window, the cameras leave room for three decisions',
  { tag: '@long' },
  async ({ ui, model }) => {
    const turn = (direction: string) => ({ text: 'Looking.', calls: [['move', { direction }]] });
    model.script.push(turn('left'), turn('left'), turn('right'), 'hang');
    await ui.giveTask('Look about');
    await expect(ui.decisions).toHaveCount(3);
    await expect.poll(() => model.requests.length).toBe(4);
    await expect(ui.decisions.last()).toBeInViewport({ ratio: 1 });

    const camera = ui.button('Show the front camera large');
    for (const pressed of ['true', 'false']) {
      await camera.click();
      await expect(camera).toHaveAttribute('aria-pressed', pressed);
    }
    await ui.button('Cancel').click();
    await expect(camera).toHaveAttribute('aria-pressed', 'true');
  },
);

test(
  'a task that runs past a paused one is the one shown',
  { tag: '@long' },
  async ({ ui, page, model }) => {
    model.script.push('hang', 'hang');
    await ui.giveTask('First');
    await expect.poll(() => model.requests.length).toBe(1);
    await ui.button('Pause').click();
    await ui.giveTask('Second');
    await ui.taskIs('Second', 'Running');
    await expect(page.getByRole('article', { name: 'Next task' })).toContainText(/First.*Resume/s);
  },
);

test(
  'goals are listed, reordered and given photos, and each shows its progress',
  { tag: '@long' },
  async ({ lab, ui, page, model }) => {
    /** Pastes or drops a file, as the browser would report it. */
    async function hand(event: 'paste' | 'drop', box: string, colour: string) {
      const bytes = [...(await picture(colour))];
      await ui.box(box).evaluate(
        (element, { event, bytes }) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], 'goal.png'));
          const init = { bubbles: true, clipboardData: data, dataTransfer: data };
          element.dispatchEvent(new (event === 'paste' ? ClipboardEvent : DragEvent)(event, init));
        },
        { event, bytes },
      );
    }
    async function choose(name: string, buffer: Buffer) {
      const chooser = page.waitForEvent('filechooser');
      await ui.button('Add a photo').first().click();
      await (await chooser).setFiles({ name, mimeType: 'image/png', buffer });
    }
    const previews = ui.robots.getByRole('img', { name: 'The goal' });

    await ui.robotIsReady();
    await ui.box('Task for').fill('the red chair');
    await choose('notes.png', Buffer.from('Not a picture'));
    await expect(ui.alert('notes.png cannot be read as a picture')).toBeVisible();
    await choose('chair.png', await picture('red'));
    for (const goal of ['the bin', 'the sofa', 'the desk']) {
      await ui.button('Add a goal').click();
      await page.keyboard.type(goal);
    }
    await hand('paste', 'Goal 3', 'blue');
    await hand('drop', 'Goal 4', 'green');
    await expect(previews).toHaveCount(3);
    await ui.isAccessibleInBothThemes();
    await ui.button('Remove the photo').nth(1).click();
    await ui.button('Remove goal 2').click();
    await ui.button('Move goal 2 up').click();

    model.script.push(
      ['stop', { result: 'gave_up', summary: 'No sofa.' }],
      ['ask', { kind: 'target', question: `Is it ${MARKUP}?` }],
    );
    await ui.button('Start').click();
    await ui.taskIs('Goal 2 of 3', 'Waiting for help');
    await expect(ui.box('Task for')).toHaveValue('');
    await expect(previews).toHaveCount(0);
    const stages = ui.task.getByRole('listitem');
    await expect(stages).toHaveText([/the sofa/, /the red chair/, /the desk/]);
    await expect(stages.first().getByRole('img')).toHaveAccessibleName('Missed');
    await expect(stages.nth(1)).toHaveAttribute('aria-current', 'step');
    const photos = (await lab.newestTask()).stages.map(({ photo }) => photo !== null);
    expect(photos).toEqual([false, true, true]);
    const { channels } = await sharp(model.requests[1].images[0]).stats();
    expect(channels.map(({ mean }) => Math.round(mean / 255))).toEqual([1, 0, 0]);

    await expect(ui.card.getByRole('heading')).toHaveText(`Is it ${MARKUP}?`);
    await ui.isAccessibleInBothThemes();
    await ui.button('Enlarge the photo of the goal', ui.card).click();
    await expect(ui.dialog.getByRole('img')).toBeVisible();
    await ui.button('Close').click();
    await ui.button('Yes').click();
    await ui.taskIs('3 goals', 'Failed');
    await expect(ui.task.getByRole('img', { name: 'Reached' })).toHaveCount(2);
  },
);

test(
  '500 decisions come in pages, and only an opened one is fetched whole',
  { tag: '@long' },
  async ({ lab, ui, page }) => {
    await ui.robotIsReady();
    const [{ id: robotId, pose }] = await lab.call('robots.list', {});
    await lab.served.kill('SIGTERM');
    const memory = new Memory(join(lab.data, 'demo', 'memory.sqlite'));
    const { id } = memory.tasks.add({
      robotId,
      placeId: null,
      navigator: { name: 'scripted', kind: 'model' },
      limits: { decisions: 500, questions: 0, seconds: 60 },
      stages: [{ goal: 'Wander', photo: null }],
    });
    memory.together(() => {
      for (let number = 1; number <= 500; number++) {
        memory.decisions.add(
          id,
          { number, tool: 'move', input: {}, summary: `Step ${number}`, reasoning: null, pose },
          { instructions: '', saw: `Sight ${number}`, said: '', images: [], usage: null },
        );
        memory.decisions.conclude(id, { outcome: 'done', message: 'Done.' });
      }
    });
    memory.close();

    const transcripts = [];
    page.on('request', (request) => {
      if (request.url().endsWith('tasks.transcript')) transcripts.push(request.postDataJSON());
    });
    await lab.start({ demo: true });
    await expect(ui.robots).toContainText('1–40 of 500');
    await expect(ui.decisions).toHaveCount(40);
    await ui.button('Next page').click();
    await ui.button('Step 460').click();
    await expect(ui.dialog).toContainText('Sight 460');
    expect(transcripts).toEqual([{ id, decision: 460 }]);
  },
);
