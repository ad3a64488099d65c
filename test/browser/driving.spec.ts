import { distance } from '../../src-main/geometry/pose.ts';
import { expect, test } from './fixtures.ts';
import { Screen } from './screen.ts';

test.use({ demo: false });

test('a robot moves only while it is held, by one person, who can save the spot', async ({
  lab,
  ui,
  page,
  context,
}) => {
  const { url } = await lab.simulate('--robot', 'move-base');
  await lab.call('robots.add', { name: 'Ada', url });
  await ui.robotIsReady();
  const start = await lab.pose();

  const sent = [];
  page.on('request', (request) => {
    if (request.url().endsWith('drive.move')) sent.push(request.postDataJSON());
  });
  const sends = (forward: number, turn: number) =>
    expect.poll(() => sent.at(-1)).toMatchObject({ forward, turn });
  async function standsStill() {
    await sends(0, 0);
    const from = sent.length;
    await expect.poll(() => sent.length).toBeGreaterThan(from + 1);
    expect(sent.slice(from).filter(({ forward, turn }) => forward || turn)).toEqual([]);
  }

  await ui.button('Drive by hand').click();
  await expect(ui.robots).toContainText('You have the controls');

  await test.step('a key drives until it is released', async () => {
    await page.keyboard.down('ArrowUp');
    await expect.poll(async () => distance(await lab.pose(), start)).toBeGreaterThan(0.1);
    await page.keyboard.up('ArrowUp');
    await standsStill();
  });

  await test.step('after a blur, a key that is still down does nothing', async () => {
    await page.keyboard.down('a');
    await sends(0, 0.4);
    await page.evaluate(() => window.dispatchEvent(new Event('blur')));
    await page.keyboard.down('a');
    await standsStill();
    await page.keyboard.up('a');
  });

  await test.step('the stick drives until its pointer is cancelled', async () => {
    await ui.button('Normal').click();
    const stick = page.getByRole('group', { name: 'Stick' });
    await stick.hover({ position: { x: 110, y: 60 } });
    await page.mouse.down();
    await sends(0, -1);
    await stick.dispatchEvent('pointercancel', { pointerId: 1 });
    await stick.hover({ position: { x: 60, y: 10 } });
    await standsStill();
    await page.mouse.up();
  });

  await test.step('typing a name does not drive, and the spot is saved', async () => {
    await ui.box('Name of this spot').focus();
    await page.keyboard.down('w');
    await standsStill();
    await page.keyboard.up('w');
    await page.keyboard.type('ard\n');
    await expect(ui.robots).toContainText('Saved “ward”');
    const [place] = await lab.call('places.list', {});
    expect(distance(place, await lab.pose())).toBeLessThan(0.1);
  });

  await test.step('Stop gives up the controls, and a key held through it does nothing', async () => {
    await page.keyboard.down('d');
    await sends(0, -1);
    await ui.button('Stop all').click();
    await expect(ui.button('Take the controls')).toBeDisabled();
    await ui.isAccessibleInBothThemes();
    await ui.button('Release all').click();
    await ui.button('Take the controls').click();
    await expect(ui.robots).toContainText('You have the controls');
    await page.keyboard.down('d');
    await standsStill();
    expect(sent.every(({ sequence }, i) => i === 0 || sequence > sent[i - 1].sequence)).toBe(true);
  });

  await test.step("a pane's dialog gives up the controls", async () => {
    await ui.button('Import').click();
    await ui.button('Close').click();
    await ui.button('Take the controls').click();
    await expect(ui.robots).toContainText('You have the controls');
  });

  await test.step('a second tab is refused until the first is closed', async () => {
    const second = new Screen(await context.newPage());
    await second.page.goto(lab.served.origin);
    await second.button('Drive by hand').click();
    await expect(second.alert('Somebody else has the controls')).toBeVisible();
    await expect(second.button('Take the controls')).toBeDisabled();
    await page.close();
    await expect(second.button('Take the controls')).toBeEnabled();
  });
});

test('a silent robot shows its age, and its Stop is unconfirmed until it answers', async ({
  lab,
  ui,
  page,
}) => {
  const { url, child } = await lab.simulate('--robot', 'turtlebot');
  await lab.call('robots.add', { name: 'Ada', url });
  await ui.robotIsReady();
  const stop = page.getByRole('status', { name: 'Stop' });
  const pictureAge = page.getByTitle('The age of this picture');
  await expect(pictureAge).toHaveText(/\d s$/);

  // A suspended process keeps its sockets open.
  child.kill('SIGSTOP');
  await expect(ui.alert('Ada has gone silent')).toBeVisible();
  await expect(ui.robotRows).toContainText(/last seen .* ago/);
  await expect(pictureAge).toContainText('old');
  await ui.button('Stop all').click();
  await expect(stop).toHaveText('Stop not confirmed');
  await expect(ui.robotRows).toContainText('Stop not confirmed');

  child.kill('SIGCONT');
  await expect(stop).toHaveText('Stopped');
  await expect(ui.robotRows).toContainText(/Stopped.*Online/s);
});
