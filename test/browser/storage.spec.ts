import { expect, test } from './fixtures.ts';

test('a backup is downloaded and restored from its file, and every open page follows', async ({
  lab,
  ui,
  page,
}) => {
  const add = (name) => lab.call('places.create', { name, floor: 'Demo lab', x: 2, y: 2 });
  await lab.call('storage.save', { backupEveryHours: null });
  await add('Lift');
  await ui.button('Storage and backups').click();
  await ui.button('Back up now').click();
  const rows = page.getByRole('list', { name: 'Backups' }).getByRole('listitem');
  await expect(rows).toHaveText([/Manual/]);
  const downloading = page.waitForEvent('download');
  await ui.button('Download').click();
  const file = await (await downloading).path();

  await add('Kitchen');
  const other = await page.context().newPage();
  await other.goto(lab.served.url);
  const placesThere = other.getByRole('list', { name: /places/i }).getByRole('listitem');
  await expect(placesThere).toHaveCount(2);

  const chooser = page.getByLabel('Backup file');
  await chooser.setInputFiles({
    name: 'a.zip',
    mimeType: 'application/zip',
    buffer: Buffer.alloc(5e6),
  });
  await expect(ui.alert('it is not a database')).toBeVisible();
  await chooser.setInputFiles(file);
  await expect(ui.alert('Replace the whole memory')).toBeVisible();
  await page.getByLabel('Days kept').fill('30');
  await ui.isAccessibleInBothThemes();
  await ui.button('Halt robots and restore').click();
  await expect(rows).toHaveText([/Before a restore/, /From a file/, /Manual/]);
  await expect(placesThere).toHaveText([/Lift/]);

  await page.getByLabel('Backups kept').fill('3');
  await ui.button('Save').click();
  await expect(ui.button('Save')).toBeDisabled();
  const { settings } = await lab.call('storage.get', {});
  expect(settings).toEqual({ backupEveryHours: null, backupsKept: 3, pictureDays: 30 });
  await ui.button('Close').click();
  await ui.robotIsReady();
});
