import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from './fixtures.ts';
import { file, freeMap } from './samples.ts';

test.use({ demo: false });

const MARKUP = '<img src=x id=made>';
const csv = (...rows: string[]) => file('places.csv', ['name,x,y', ...rows].join('\n'));

test('places come in after a preview, all or nothing, and go out again', async ({
  lab,
  ui,
  page,
}) => {
  await lab.call('floors.import', { name: 'Stores', map: freeMap(200, 100) });
  await expect(ui.map.locator('canvas')).toBeVisible();
  const stored = () => lab.call('places.list', {});
  const chooser = ui.dialog.locator('[type=file]');
  const rows = page.getByRole('region', { name: 'Rows' }).locator('tbody tr');
  async function download(button: string) {
    const saved = page.waitForEvent('download');
    await ui.button(button).click();
    return readFileSync(await (await saved).path());
  }

  await test.step('errors are given by row, and hold the whole file back', async () => {
    await ui.button('Import').click();
    await chooser.setInputFiles(file('old.csv', Buffer.from('name,x,y\ncafé,1,1', 'latin1')));
    await expect(ui.alert('old.csv is not UTF-8')).toBeVisible();
    await chooser.setInputFiles(csv('sink,1,1', `shelf,${MARKUP},2`, ',3,3'));
    await expect(rows).toHaveText([/^3\s*Error.*<img/s, /^4\s*Error.*name/s, /^2\s*Add\s*sink/]);
    await expect(ui.button('Import', ui.dialog)).toBeDisabled();
    await ui.isAccessibleInBothThemes();
  });

  await test.step('a mended file is stored only when asked, and can be undone', async () => {
    await chooser.setInputFiles(csv('sink,1,1', `${MARKUP},2,2`, '=1+1,3,3'));
    await expect(ui.dialog).toContainText('3 to add');
    expect(await stored()).toEqual([]);
    await ui.button('Import 3 places').click();
    await ui.button('Undo', ui.dialog).click();
    await expect(ui.dialog).toContainText('The import was undone');
    expect(await stored()).toEqual([]);
    await ui.button('Import 3 places').click();
    await ui.button('Done').click();
    await expect(ui.places).toHaveCount(3);
    expect(await page.locator('#made').count()).toBe(0);
  });

  await test.step('an export holds no formula, and adds nothing when it comes back', async () => {
    await ui.button('Export').click();
    const exported = await download('CSV');
    expect(exported.toString()).toContain("'=1+1");
    expect((await download('JSON')).toString()).toContain('"=1+1"');
    const map = unzipSync(await download('ROS map'));
    expect(strFromU8(map['Stores.yaml'])).toContain('image: Stores.pgm');
    expect(strFromU8(map['Stores.pgm'], true)).toMatch(/^P5\s+200 100\s+255\s\xfe{20000}$/);
    await page.keyboard.press('Escape');
    await expect(ui.button('Export')).toBeFocused();

    await ui.button('Import').click();
    await chooser.setInputFiles(file('back.csv', exported));
    await expect(ui.dialog).toContainText('There is nothing new in this file');
  });
});
