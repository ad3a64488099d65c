import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';
import { file } from './samples.ts';

test.use({ demo: false });

test('a robot is checked and added, and its profile corrected and shared', async ({
  lab,
  ui,
  page,
}) => {
  const { url } = await lab.simulate('--robot', 'turtlebot');
  const checks = page.getByRole('list', { name: 'Checks' }).getByRole('listitem');
  const radius = page.getByRole('spinbutton', { name: 'Radius' });
  const corrections = async () => {
    const [{ id }] = await lab.call('robots.list', {});
    return (await lab.call('robots.profile', { id })).corrections;
  };

  await test.step('the screen shows what the doctor finds', async () => {
    await ui.button('Add a robot').click();
    await expect(ui.dialog).toContainText('never moves the robot');
    await expect(ui.box('Name')).toBeFocused();
    await page.keyboard.type('<b>Ada</b>');
    await ui.box('Address').fill('not an address');
    await page.keyboard.press('Enter');
    await expect(ui.box('Address')).toHaveAccessibleDescription(/ws:\/\//);

    await ui.box('Address').fill(url);
    // The page's own diagnosis: on a busy machine, a second one may measure other rates.
    const reply = page.waitForResponse((each) => each.url().endsWith('robots.check') && each.ok());
    await page.keyboard.press('Enter');
    const diagnosis = await (await reply).json();
    const faults = diagnosis.checks.filter(({ result }) => result === 'warning');
    const others = diagnosis.checks.filter((check) => !faults.includes(check));
    await expect(checks).toContainText(
      [...faults, ...others].map(({ fix, title }) => fix ?? title),
    );
    await page.keyboard.press('Enter');
    await ui.robotIsReady();
    await expect(ui.robotRows).toContainText('<b>Ada</b>');
  });

  const exported =
    await test.step('corrections are marked, undone, refused and saved', async () => {
      await ui.tab('Details').click();
      await ui.button('Setup…').click();
      await expect(radius).toHaveValue('0.18');
      await radius.fill('0.3');
      await ui.box('Laser').fill('no such name');
      await ui.button('Save').click();
      await expect(ui.alert('Laser: must be a ROS name')).toBeVisible();
      await expect(ui.box('Laser')).toHaveAccessibleDescription(/ROS name/);
      await expect(ui.dialog).toContainText('pauses its tasks');
      await expect(
        page.getByRole('combobox', { name: 'Choices for Laser' }).getByRole('option'),
      ).toContainText(['/tb1/scan']);
      await ui.isAccessibleInBothThemes();

      await page.getByRole('button', { name: 'Laser: Back to' }).click();
      const download = page.waitForEvent('download');
      await ui.button('Export the profile').click();
      const text = readFileSync(await (await download).path(), 'utf8');
      await ui.button('Save').click();
      await expect(ui.dialog).toHaveCount(0);
      expect(await corrections()).toEqual({ radius: 0.3 });

      await ui.button('Setup…').click();
      await expect(ui.button('Radius (m): Back to 0.18')).toBeVisible();
      await ui.button('Remove this robot…').click();
      expect(await lab.call('robots.list', {})).toHaveLength(1);
      await ui.button('Remove').click();
      await expect(ui.robots).toContainText('No robots yet');
      return text;
    });

  await test.step('a robot that is switched off is added with that file', async () => {
    await lab.simulators[0].kill();
    await ui.button('Add a robot').click();
    await ui.box('Name').fill('Bea');
    await ui.box('Address').fill(url);
    const chooser = ui.dialog.locator('[type=file]');
    await chooser.setInputFiles(file('wrong.yaml', 'radius: wide'));
    await expect(ui.alert(/wrong.yaml was not imported.*radius/i)).toBeVisible();
    await chooser.setInputFiles(file('ada.yaml', exported));
    await expect(ui.dialog).toContainText('Profile: ada.yaml');

    await ui.button('Check').click();
    await expect(checks.first().getByRole('img', { name: 'Failed' })).toBeVisible();
    await ui.button('Add anyway').click();
    await expect(ui.alert('Bea is offline')).toBeVisible();
    expect(await corrections()).toMatchObject({
      radius: 0.3,
      namespace: '/tb1',
      velocityIsStamped: true,
    });
  });
});

test('of two robots on one bridge, the operator picks one', async ({ lab, ui, page }) => {
  const { url } = await lab.simulate('--robot', 'turtlebot');
  const other = new WebSocket(url);
  await once(other, 'open');
  other.send(
    JSON.stringify({ op: 'advertise', topic: '/tb2/cmd_vel', type: 'geometry_msgs/Twist' }),
  );

  await ui.button('Add a robot').click();
  await ui.box('Name').fill('Ada');
  await ui.box('Address').fill(url);
  await ui.button('Check').click();
  await expect(ui.button('Add anyway')).toBeDisabled();
  await page.getByRole('radio', { name: '/tb1' }).check();
  await ui.button('Add').click();
  await ui.robotIsReady();
  const [{ id }] = await lab.call('robots.list', {});
  expect((await lab.call('robots.profile', { id })).corrections).toEqual({ namespace: '/tb1' });
});
