import { expect, test } from 'vitest';
import { KIOSK } from '../support/journeys.ts';
import { NORTH_GAP, openLab, twoRooms } from '../support/lab.ts';

// hosts/server.test.ts shows that a socket which is not read stops asking the core for events.
test('a client that stops reading holds back no robot, and is owed one change and not a backlog', async () => {
  const lab = await openLab(twoRooms({ openings: [NORTH_GAP] }), { cameras: [] });
  const leaving = new AbortController();
  const events = lab.core.events(leaving.signal)[Symbol.asyncIterator]();
  expect((await events.next()).value).toMatchObject({ type: 'snapshot', state: { tasks: [] } });

  const { floor } = await lab.robot();
  for (let n = 0; n < 200; n++)
    await lab.call('places.create', { name: `N${n}`, floor, x: 1, y: 1 });
  await lab.call('places.create', { name: 'Kiosk', floor, ...KIOSK });
  await lab.run('kiosk');
  expect(lab.awayFrom(KIOSK)).toBeLessThan(0.2);

  expect((await events.next()).value).toMatchObject({
    number: 1,
    topics: expect.arrayContaining(['places', 'tasks']),
    state: { tasks: [{ status: 'succeeded' }] },
  });
  expect((await events.next()).value.robots).toMatchObject([
    { pose: { x: expect.closeTo(KIOSK.x, 0) } },
  ]);
  const next = events.next();
  leaving.abort();
  expect(await next).toMatchObject({ done: true });
});
