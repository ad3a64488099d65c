import { execFileSync } from 'node:child_process';
import { until } from '../support/processes.ts';
import { expect, test } from './fixtures.ts';

test.use({ demo: false });

const HALL = {
  start: { at: [1, 1], facing: 0 },
  walls: [
    {
      through: [
        [0, 0],
        [7, 0],
        [7, 4],
        [0, 4],
        [0, 0],
      ],
    },
  ],
};
const MARKUP = {
  goal: '<u>kiosk</u>',
  place: '<img src=x>Desk',
  answer: '<b>There</b> &amp; back',
};

/** The built-in policy asks the way, drives 4 m to where it is pointed, and remembers the spot. */
async function doTask(lab) {
  const robotId = await lab.addRobot(HALL, '--cameras', 'front,left');
  await until(async () => (await lab.call('robots.list', {}))[0].localised);
  await lab.call('places.create', { name: MARKUP.place, floor: 'Lab', x: 3, y: 3 });
  const { id } = await lab.call('tasks.create', { robotId, goal: MARKUP.goal });
  await until(async () => {
    for (const asked of await lab.call('help.list', {})) {
      await until(async () => (await lab.call('tasks.replay', { id })).recordedViews > 0);
      const way = { text: MARKUP.answer, point: { x: 5, y: 1 } };
      await lab.call('help.answer', {
        id: asked.id,
        ...(asked.kind === 'direction' ? way : { text: 'Yes' }),
      });
    }
    return (await lab.call('tasks.get', { id })).endedAt;
  });
  await until(async () => {
    const { cameras, decisions } = await lab.call('tasks.replay', { id });
    return cameras[0].views.at(-1).time > decisions[1].time + 2;
  });
  return { id, robotId };
}

test('a task is scrubbed with all in step, and exported', async ({ lab, ui, page }) => {
  await doTask(lab);
  const error = { code: 'internal', message: 'The disk could not be read.' };
  await page.route('**/api/tasks.replay', (route) =>
    route.fulfill({ status: 500, json: { error } }),
  );
  await ui.button('Replay', ui.task).click();
  const { dialog } = ui;
  await expect(ui.alert(error.message, dialog)).toBeVisible();
  await page.unrouteAll();
  await ui.button('Try again').click();
  const current = (list) =>
    dialog.getByRole('list', { name: list }).locator('[aria-current="step"]');
  const robot = dialog.getByRole('img', { name: /^Ada at/ });
  const front = dialog.getByRole('button', { name: /Enlarge the front view/ }).locator('img');
  const pixels = () =>
    front.evaluate(async (image) => {
      const context = new OffscreenCanvas(8, 8).getContext('2d');
      context.drawImage(image, 0, 0, 8, 8);
      return context.getImageData(0, 0, 8, 8).data.join();
    });

  await dialog
    .getByRole('button', { name: /^Go to the question/ })
    .first()
    .click();
  await expect(current('Replayed decisions')).toContainText('Ask:');
  await expect(current('Replayed dialogue')).toContainText(MARKUP.goal);
  await expect(dialog.getByRole('img', { name: /^Asked here/ })).toBeVisible();
  await expect(robot).toHaveAccessibleName('Ada at 1.0, 1.0');
  await expect(front).toBeVisible();
  const atStart = await pixels();

  await page.keyboard.press('.');
  await expect(current('Replayed decisions')).toContainText('pointed at');
  await expect(current('Replayed dialogue')).toContainText(MARKUP.answer);
  await expect(dialog.getByRole('img', { name: 'Operator pointed here' })).toBeVisible();
  await expect(dialog.getByTitle(MARKUP.place)).toHaveText(MARKUP.place);
  await expect(dialog.getByRole('heading').first()).toHaveText(`Replay · ${MARKUP.goal}`);
  await expect(dialog.locator('u, b, img[src="x"]')).toHaveCount(0);

  await ui.button('Details', dialog).click();
  await expect(dialog).toContainText('The call');
  await page.keyboard.press('Escape');
  await expect(current('Replayed decisions')).toContainText('pointed at');

  await dialog.getByLabel('Speed').selectOption('16');
  await dialog.getByRole('slider').press('Space');
  await expect(current('Replayed decisions')).toHaveText('Finish');
  await expect(ui.button('Play', dialog)).toBeVisible();
  await expect(robot).toHaveAccessibleName(/^Ada at (4\.9|5\.[01]), /);
  await expect.poll(pixels).not.toBe(atStart);

  const downloading = page.waitForEvent('download');
  await ui.button('Export MP4 at 16×').click();
  const video = await downloading;
  expect(video.suggestedFilename()).toBe('evolife-T1.mp4');
  const probe = '-v error -show_entries stream=codec_name -of csv=p=0'.split(' ');
  expect(execFileSync('ffprobe', [...probe, await video.path()]).toString()).toBe('h264\n');

  await dialog.getByLabel('Speed').selectOption('0.5');
  await ui.button('Export MP4 at 0.5×').click();
  await expect(dialog.getByRole('progressbar')).toBeVisible();
  await ui.button('Cancel', dialog).click();
  await expect(dialog.getByRole('list', { name: 'Exports' }).getByRole('listitem')).toHaveText([
    /Ready/,
  ]);
  await ui.isAccessibleInBothThemes();
});

test('a task that has left the live list is found, and its pictures erased @long', async ({
  lab,
  ui,
  page,
}) => {
  const { id, robotId } = await doTask(lab);
  await lab.simulators[0].kill();
  await until(async () => (await lab.call('robots.list', {}))[0].link === 'offline');
  for (let i = 0; i < 55; i++)
    await lab.call('tasks.cancel', await lab.call('tasks.create', { robotId, goal: `Room ${i}` }));

  await ui.tab('Earlier tasks').click();
  await ui.button('Search and replay all tasks').click();
  const { dialog } = ui;
  const rows = dialog.getByRole('list', { name: 'Tasks' }).getByRole('button');
  await ui.button('Older').click();
  await expect(rows).toHaveCount(16);
  await ui.isAccessibleInBothThemes();
  await rows.first().click();
  await expect(dialog).toContainText('ended before its first decision');
  await ui.button('All tasks').click();
  await dialog.getByRole('searchbox').fill('nowhere');
  await expect(dialog).toContainText('No task matches');
  await dialog.getByRole('searchbox').fill('<u>');
  await expect(rows).toHaveText([new RegExp(MARKUP.goal)]);
  await rows.press('Enter');

  await dialog
    .getByRole('button', { name: /pointed at/ })
    .last()
    .click();
  await ui.button('Details').click();
  await expect(dialog).toContainText('The call');
  await ui.button('Replay from here').click();
  await expect(dialog.locator('[aria-current="step"]').last()).toContainText('pointed at');

  const downloading = page.waitForEvent('download');
  await ui.button('Export MCAP').click();
  expect((await downloading).suggestedFilename()).toBe('evolife-T1.mcap');
  await ui.button('Erase the recorded pictures').click();
  await ui.isAccessibleInBothThemes();
  await page.keyboard.press('Escape');
  await ui.button('Erase the recorded pictures').click();
  await ui.button('Erase for good').click();
  await expect(ui.button('Erase the recorded pictures')).toBeHidden();
  expect(await lab.call('tasks.replay', { id })).toMatchObject({ recordedViews: 0 });
  await ui.button('Download').click();
  await expect(ui.alert('has been erased', dialog)).toBeVisible();

  await lab.served.kill('SIGTERM');
  await expect(ui.button('Export MCAP')).toBeDisabled();
  await dialog.getByRole('slider').press('End');
  await expect(dialog.locator('[aria-current="step"]').last()).toHaveText('Finish');
  await lab.start({ demo: false });
  await expect(ui.button('Export MCAP')).toBeEnabled();
});
