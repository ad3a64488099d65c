import { until } from '../support/processes.ts';
import { expect, test } from './fixtures.ts';

test.use({ demo: false });

const room = (furniture: object[]) => ({
  start: { at: [5.5, 2], facing: 0 },
  // prettier-ignore
  walls: [{ through: [[0, 0], [8, 0], [8, 4], [3, 4], [3, 6], [0, 6], [0, 0]] }],
  furniture,
});

test('a sofa that has gone comes up for review, and is dealt with', async ({ lab, ui, page }) => {
  const simulate = (furniture: object[], port = '0') =>
    lab.simulate('--world', lab.world(room(furniture)), '--speed', '8', '--port', port);
  const robotIs = (link: string) =>
    until(async () => {
      const [robot] = await lab.call('robots.list', {});
      return robot.link === link && (link === 'offline' || robot.problem === null);
    });
  const sofa = '<b id=made> sofa';
  const desk = page.getByRole('region', { name: 'Under review' });

  const before = await simulate([{ kind: 'sofa', at: [7.4, 2], facing: 180 }]);
  const { id: robotId } = await lab.call('robots.add', { name: 'Scout', url: before.url });
  await ui.tab('Review').click();
  await expect(ui.memory).toContainText('Nothing to review');
  await robotIs('online');
  const { id, photos } = await lab.call('places.saveHere', { robotId, name: sofa });

  await before.kill();
  await robotIs('offline');
  await simulate([], new URL(before.url).port);
  await robotIs('online');
  await lab.call('review.check', { id, robotId });
  await expect(ui.tab('Review')).toHaveText('Review 1');
  await expect(desk.getByRole('heading')).toHaveText(sofa);
  await expect(desk.getByRole('figure').locator('img:visible')).toHaveCount(2);
  await expect(ui.button(sofa, ui.map)).toHaveAttribute('title', /In doubt/);
  const evidence = page.getByRole('list', { name: 'Evidence' }).getByRole('listitem');
  await expect(evidence.first()).toContainText(/Missing\s*Scout/);
  expect(await page.locator('#made').count()).toBe(0);
  await ui.isAccessibleInBothThemes();

  await ui.button('Stop all').click();
  await ui.button('Send a robot to check').click();
  await expect(ui.button('Scout (stopped)')).toBeDisabled();
  await ui.button('Release all').click();
  await ui.button('Scout', desk).click();
  await expect(desk).toContainText('Scout’s check has ended');

  await ui.button('Keep', desk).click();
  await expect(ui.memory).toContainText('Nothing to review');
  await ui.button('Undo').click();

  await ui.button('Update', desk).click();
  await expect(desk).toHaveCount(0);
  expect((await lab.call('places.get', { id })).photos).not.toEqual(photos);
  await ui.button('Undo').click();

  await ui.button('Retire', desk).click();
  await ui.button('No longer there').click();
  await ui.button('Retire', ui.dialog).click();
  await expect(ui.tab('Review')).toHaveText('Review');
  expect(await lab.call('places.get', { id })).toMatchObject({
    photos,
    status: 'retired',
    retiredReason: 'No longer there',
  });
});
