import { expect, onTestFinished, test, vi } from 'vitest';
import { HOME } from '../support/journeys.ts';
import { openLab, room } from '../support/lab.ts';

const KIOSK = { x: 18, y: 1.5 };
const DOOR = { from: [10, 1], to: [10, 2] };
/** A door on the straight way, too far off to be seen at the start, and an opening 7 m longer round. */
const plan = {
  start: { at: [1.5, 1.5], facing: 0 },
  walls: [
    room(0, 0, 20, 11),
    {
      through: [
        [10, 0],
        [10, 11],
      ],
    },
  ],
  openings: [{ from: [10, 9.4], to: [10, 10.4] }],
  doors: [{ name: 'door', ...DOOR, open: false }],
};

async function labWithPlaces() {
  const lab = await openLab(plan, { robot: 'base' });
  await lab.call('places.create', { name: 'Kiosk', floor: 'Lab', ...KIOSK });
  await lab.call('places.create', { name: 'Home', floor: 'Lab', ...HOME });
  const go = async (goal, answers) => {
    const { status, steps } = await lab.run(goal, answers);
    expect(status).toBe('succeeded');
    return steps.reduce((sum, { feedback }) => sum + (feedback.travelled ?? 0), 0);
  };
  return { lab, go };
}

test(
  'a way that failed is avoided next time, until the failure is old, and forgotten once it works',
  { tags: ['long'] },
  async () => {
    const { lab, go } = await labWithPlaces();
    const blundering = await go('kiosk');
    expect(await go('home')).toBeLessThan(blundering - 1);
    expect((await lab.call('places.get', { id: 'P1' })).routes).toMatchObject([
      { arrived: true, failure: null, seconds: expect.any(Number) },
      { arrived: true },
    ]);

    lab.simulation.setDoorOpen('door', true);
    expect(await go('kiosk')).toBeGreaterThan(22);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 21 * 86_400_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(await go('home')).toBeLessThan(17);
    vi.useRealTimers();
    expect(await go('kiosk')).toBeLessThan(17);
  },
);

test('a door that nobody could open is gone round next time, with no question', async () => {
  const { lab, go } = await labWithPlaces();
  await lab.call('doors.create', { floor: 'Lab', from: { x: 10, y: 1 }, to: { x: 10, y: 2 } });
  await go('kiosk', [{ opened: false }]);
  expect((await lab.call('places.get', { id: 'P2' })).routes).toMatchObject([
    { arrived: false, failure: expect.stringContaining('closed door') },
  ]);
  expect(await go('home')).toBeGreaterThan(22);
});
