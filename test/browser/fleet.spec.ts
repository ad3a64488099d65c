import { expect, test } from './fixtures.ts';

test.use({ demo: false });

// prettier-ignore
const TWO_ROOMS = {
  walls: [{ through: [[0, 0], [10, 0], [10, 5], [0, 5], [0, 0]] }, { through: [[6, 0], [6, 5]] }],
  doors: [{ name: 'south', from: [6, 1], to: [6, 2], open: false }],
};

test('a blocked doorway is accepted as a door, where two robots share a card', async ({
  lab,
  ui,
}) => {
  const simulator = await lab.simulate(
    ...['--world', lab.world(TWO_ROOMS), '--robot', 'base', '--speed', '6'],
    ...['--robots', '2', '--start=3,1.5,0', '--start=2,3,0'],
  );
  const urls = (await simulator.printed('stdout', /.+\n.+(?=\n)/)).split('\n');
  const ada = await lab.call('robots.add', { name: 'Ada', url: urls[0] });
  const bea = await lab.call('robots.add', { name: 'Bea', url: urls[1] });
  await expect(ui.robotRows).toHaveCount(2);
  await ui.robotIsReady('Lab');
  await lab.call('places.create', { name: 'kiosk', floor: 'Lab', x: 9, y: 4 });
  await lab.call('places.create', { name: 'printer', floor: 'Lab', x: 9, y: 1 });

  await ui.giveTask('kiosk', 'Lab');
  await ui.button("Can't help").click();
  await ui.taskIs('kiosk', 'Failed');
  await ui.robotRows.last().getByText('Bea').click();
  await expect(ui.robotRows.first()).toContainText('Failed');
  await ui.robotRows.first().getByText('Ada').click();
  await ui.button('Review 1 possible door').click();
  await ui.button('Accept', ui.map.getByRole('region', { name: 'Is this a door?' })).click();
  await expect(ui.button('Review 1 possible door')).toHaveCount(0);

  await lab.call('tasks.create', { robotId: ada.id, goal: 'kiosk' });
  await expect(ui.card).toContainText('door');
  await lab.call('tasks.create', { robotId: bea.id, goal: 'printer' });
  await expect(ui.card).toHaveText([/Ada and Bea · one answer serves all/]);
  await expect(ui.robotRows.last()).toContainText('Needs help');

  await ui.button('Stop Bea').click();
  await expect(ui.button('Release Bea')).toBeVisible();
  await expect(ui.button('Resume Bea')).toHaveCount(0);
  await ui.button('Release Bea').click();
  await ui.button('Resume Bea').click();
  await expect(ui.robotRows.last()).toContainText('Needs help');
  await ui.button('I opened it').click();
  await expect
    .poll(async () => (await lab.call('tasks.list', {})).map(({ status }) => status))
    .toEqual(['succeeded', 'succeeded', 'failed']);
});
