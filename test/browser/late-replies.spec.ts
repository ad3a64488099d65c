// The news of a change can reach the page before the reply to the call that made it, and by then
// the operator may be doing something else.
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures.ts';
import { BARE_ROOM } from './samples.ts';

test.use({ demo: false });

/** Lets the next call of a method through, but keeps its reply. Returns the way to deliver that. */
async function holdReply(page: Page, method: string) {
  const held = await page.evaluateHandle((method) => {
    const [release, read] = [Promise.withResolvers(), Promise.withResolvers()];
    const { fetch } = window;
    let isTaken = false;
    window.fetch = async (url, init) => {
      if (isTaken || url !== `/api/${method}`) return fetch(url, init);
      isTaken = true;
      const response = await fetch(url, init);
      const body = await response.json();
      await release.promise;
      // A timer runs only after the page has acted on the reply.
      setTimeout(read.resolve);
      return Object.assign(response, { json: () => Promise.resolve(body) });
    };
    return { release, read };
  }, method);
  return () => held.evaluate(({ release, read }) => (release.resolve(), read.promise));
}

test('a late reply leaves alone the dialog that was opened meanwhile', async ({
  lab,
  ui,
  page,
}) => {
  await lab.addRobots(BARE_ROOM, ['Ada']);
  await ui.robotIsReady('Lab');
  const use = await lab.drive('the sofa');
  await use('ask', { kind: 'direction', question: 'Which way is the sofa?' });

  await test.step('to an answer on a photo', async () => {
    const deliver = await holdReply(page, 'help.answer');
    await ui.button('Point on a photo').click();
    await expect(ui.dialog.getByRole('button', { name: /Aim with/ }).locator('img')).toBeVisible();
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await expect(ui.dialog).toHaveCount(0);
    await page.keyboard.press('?');
    await deliver();
    await expect(ui.dialog).toHaveAccessibleName('Keyboard shortcuts');
    await page.keyboard.press('Escape');
  });

  await test.step('to saved settings', async () => {
    const deliver = await holdReply(page, 'settings.save');
    await ui.openSettings();
    await ui.button('Save').click();
    await page.keyboard.press('Escape');
    await page.keyboard.press('i');
    await deliver();
    await expect(ui.dialog).toHaveAccessibleName('Insight');
  });
});

test('a late reply keeps the next goal that was typed, and holds back no Cancel', async ({
  lab,
  ui,
  page,
}) => {
  await lab.addRobots(BARE_ROOM, ['Ada']);
  const deliver = await holdReply(page, 'tasks.create');
  await ui.giveTask('the lift', 'Lab');
  await expect(ui.card).toBeVisible();
  await ui.box('Task for Ada').fill('the stairs');
  await deliver();
  await expect(ui.box('Task for Ada')).toHaveValue('the stairs');

  await holdReply(page, 'tasks.pause');
  await ui.button('Pause', ui.task).click();
  await ui.taskIs('the lift', 'Paused');
  await ui.button('Cancel', ui.task).click();
  await ui.taskIs('the lift', 'Cancelled');
});
