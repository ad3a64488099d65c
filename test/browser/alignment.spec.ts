import { publishedMap } from '../../native-bridge/simulator/worlds/floor-plan.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';
import { distance, intoFrame } from '../../src-main/geometry/pose.ts';
import { expect, test } from './fixtures.ts';
import { HALL } from './samples.ts';

test.use({ demo: false });

const FRAME = { x: 7, y: -3, yaw: 2.1 };
const START = { x: 1.5, y: 1.5 };
const CORNERS = [
  { x: 0.2, y: 0.2 },
  { x: 11.8, y: 7.8 },
];

test('a doubtful map waits, is laid by two pairs of points, and is rolled back', async ({
  lab,
  ui,
  page,
}) => {
  const floorMap = packGrid(publishedMap((await loadWorld(lab.world(HALL))).world));
  await lab.call('floors.import', { name: 'Third', map: floorMap });
  await lab.call('places.create', { name: 'Kitchen', floor: 'Third', x: 9, y: 5.5 });
  const frame = `--map-frame=${FRAME.x},${FRAME.y},${FRAME.yaw}`;
  await lab.addRobot(HALL, '--robot', 'turtlebot', '--undeclared', frame);
  const waiting = ui.alert('Ada can take no task until you decide');

  await test.step('the proposal is previewed', async () => {
    await expect(waiting).toBeVisible();
    await ui.button('Align the map…').click();
    await expect(ui.dialog).toContainText(/agreement\s*Needs checking/);
    await expect(ui.dialog).toContainText('1 place unaffected');
    await ui.isAccessibleInBothThemes();
  });

  await test.step('two pairs of points settle which way round it lies', async () => {
    const [{ id }] = await lab.call('alignments.list', {});
    const newMap = await lab.call('alignments.map', { id });
    const side = (name: string) => ui.dialog.getByRole('region', { name });
    await ui.button('Align by hand').click();
    for (const corner of CORNERS) {
      await expect(ui.button('Preview')).toBeDisabled();
      await ui.clickPoint(intoFrame(FRAME, corner), newMap, side('The new map'));
      await ui.clickPoint(corner, floorMap, side('Third'));
    }
    await ui.button('Preview').click();
    await expect(ui.dialog).toContainText('Turned 120°');
    expect(await lab.pose()).toBeNull();

    await ui.button('Accept this alignment').click();
    await ui.robotIsReady('Third');
    expect(distance(await lab.pose(), START)).toBeLessThan(0.1);
  });

  await test.step('rolling back makes the robot wait again, and moves no place', async () => {
    await ui.button('Alignments').click();
    await ui.dialog.getByRole('button', { name: 'From Ada, on Third' }).click();
    await ui.button('Roll back').click();
    await expect(ui.button('Accept this alignment')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(waiting).toBeVisible();
    expect(await lab.call('robots.list', {})).toMatchObject([{ localised: false }]);
    expect(await lab.call('places.list', {})).toMatchObject([{ x: 9, y: 5.5, doubt: null }]);
  });
});
