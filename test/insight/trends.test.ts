import { expect, test } from 'vitest';
import { deskWith } from './desk.ts';
import { at } from './past.ts';

const MONDAY = { from: '2026-06-01', to: '2026-06-01', timeZone: 'UTC' };
const monday = (time: string) => `2026-06-01T${time}Z`;

test('a day has the figures of the tasks that ended on it, and a day with none has no figures', async () => {
  const call = await deskWith((past) => {
    const first = past.task({ ended: monday('09:00'), seconds: 100, decisions: 9 });
    const answer = past.question(first, { asked: monday('08:59') });
    const other = past.question(first, { asked: monday('08:59:30') });
    const again = past.task({ ended: monday('10:00'), seconds: 20, decisions: 2 });
    past.reuse(answer, again, 'repeat');
    past.reuse(answer, again, 'place');
    past.reuse(other, again, 'offered');
    past.task({
      ended: monday('11:00'),
      goal: 'lift',
      status: 'failed',
      seconds: 9000,
      decisions: 4,
    });
    past.task({ ended: monday('12:00'), status: 'cancelled', decisions: 50 });
    past.task({ ended: monday('13:00'), isCheck: true, decisions: 50 });
    past.task({ ended: monday('14:00'), status: 'paused', decisions: 50 });
    past.task({ ended: '2026-06-03T00:00Z', robotId: 'R2', seconds: 40, decisions: 1 });
  });
  const period = { ...MONDAY, to: '2026-06-03' };
  const { days, total } = await call('insight.trends', period);

  expect(days.map(({ date }) => date)).toEqual(['2026-06-01', '2026-06-02', '2026-06-03']);
  expect(days[0]).toMatchObject({ cancelled: 1, builtIn: 3 });
  expect(days[0].all).toEqual({
    ...{ tasks: 3, succeeded: 2, successRate: 2 / 3, answersReused: 1 },
    ...{ questionsPerTask: 2 / 3, decisionsPerTask: 5, medianSeconds: 100 },
    ...{ costPerTask: null, pricedTasks: 0 },
  });
  expect(days[0].firstVisits).toMatchObject({ tasks: 2, successRate: 0.5, questionsPerTask: 1 });
  expect(days[0].revisits).toMatchObject({ tasks: 1, questionsPerTask: 0, answersReused: 1 });
  expect(days[1].all).toMatchObject({ tasks: 0, successRate: null, questionsPerTask: null });
  expect(days[1].waiting.medianSeconds).toBeNull();
  expect(total.all).toMatchObject({ tasks: 4, decisionsPerTask: 4, medianSeconds: 70 });

  const bo = await call('insight.trends', { ...period, robotId: 'R2' });
  expect(bo.days.map(({ revisits }) => revisits.tasks)).toEqual([0, 0, 1]);
  expect(bo.total).toMatchObject({ all: { tasks: 1 }, waiting: { answered: 0 } });
});

test('cost is over the tasks with a price for every call, and time includes the first call', async () => {
  const call = await deskWith((past) => {
    for (const calls of [[0.25, 0.5], [0], [4, null], [null], []])
      past.task({ ended: monday('09:00'), seconds: 30, calls });
  });
  expect((await call('insight.trends', MONDAY)).total).toMatchObject({
    all: { tasks: 5, pricedTasks: 2, costPerTask: 0.375, medianSeconds: 30 },
    builtIn: 1,
  });
});

const EARLIER = '2026-01-01T12:00Z';
test.for([
  ['the same goal in other words', { goal: 'Go to the lift' }, { goal: 'Elevator' }, true],
  ['by another robot', { robotId: 'R2' }, {}, true],
  ['a place that was renamed', { goal: 'Shop', placeId: 'P1' }, { placeId: 'P1' }, true],
  ['goals that were all reached', { goal: ['lift', 'kiosk'] }, { goal: ['kiosk', 'lift'] }, true],
  ['one new goal among old ones', {}, { goal: ['kiosk', 'lift'] }, false],
  ['a goal that was missed', { status: 'failed' }, {}, false],
  ['the same words on another floor', { floorId: 'F2' }, {}, false],
  ['a goal that was reached only after it began', { ended: monday('08:59:30') }, {}, false],
  ['a place that was only checked', { isCheck: true, placeId: 'P1' }, { placeId: 'P1' }, false],
])('whether it is a revisit: %s', async ([, before, now, isRevisit]) => {
  const call = await deskWith((past) => {
    past.task({ ended: EARLIER, ...before });
    past.task({ ended: monday('09:00'), ...now });
  });
  expect((await call('insight.trends', MONDAY)).total.revisits.tasks).toBe(Number(isRevisit));
});

test('a shared answer is one wait, and a question that nobody answered is counted apart', async () => {
  const call = await deskWith((past, { doorId }) => {
    const ada = past.task({ ended: monday('12:00'), status: 'cancelled' });
    const bo = past.task({ ended: monday('12:00'), robotId: 'R2' });
    past.question(ada, { asked: monday('09:00'), wait: 300, doorId });
    past.question(bo, { asked: monday('09:04'), wait: 60, doorId });
    past.question(bo, { asked: monday('10:00'), wait: 20, doorId });
    past.question(ada, { asked: monday('10:00'), wait: 20 });
    past.question(ada, { asked: monday('11:00'), wait: null });
  });
  const waiting = async (robotId?) =>
    (await call('insight.trends', { ...MONDAY, robotId })).total.waiting;
  const everyone = { answered: 3, unanswered: 1, medianSeconds: 20, longestSeconds: 300 };
  expect(await waiting()).toEqual(everyone);
  expect(await waiting('R2')).toEqual({
    answered: 2,
    unanswered: 0,
    medianSeconds: 40,
    longestSeconds: 60,
  });
  expect((await call('insight.summary', { since: 0 })).waiting).toEqual(everyone);
});

test.for([
  ['Europe/London', '2026-03-29', '2026-03-29T00:00Z', '2026-03-29T23:00Z'],
  ['Europe/London', '2026-10-25', '2026-10-24T23:00Z', '2026-10-26T00:00Z'],
  ['Asia/Kathmandu', '2026-06-01', '2026-05-31T18:15Z', '2026-06-01T18:15Z'],
  // Midnight is skipped in Santiago, and comes twice in Havana.
  ['America/Santiago', '2024-09-08', '2024-09-08T04:00Z', '2024-09-09T03:00Z'],
  ['America/Havana', '2024-11-03', '2024-11-03T04:00Z', '2024-11-04T05:00Z'],
])('in %s, %s runs from %s to %s', async ([timeZone, date, start, end]) => {
  const call = await deskWith((past) => {
    const times = [at(start) - 1, at(start), at(end) - 1, at(end)];
    times.forEach((ended, index) => past.task({ ended, decisions: 2 ** index }));
  });
  const { days } = await call('insight.trends', { from: date, to: date, timeZone });
  expect(days).toMatchObject([{ date, all: { tasks: 2, decisionsPerTask: 3 } }]);
});

test('no task is lost or counted twice among hundreds that end at one moment', async () => {
  const call = await deskWith((past) => {
    for (let i = 0; i < 250; i++) past.task({ ended: monday('09:00'), status: 'failed' });
  });
  expect((await call('insight.trends', MONDAY)).total.all.tasks).toBe(250);
  const { failures } = await call('insight.summary', { since: 0 });
  expect([failures.length, failures[0].taskId]).toEqual([20, 'T250']);
});

test('the summary has what happened from a time on', async () => {
  const call = await deskWith((past) => {
    const old = past.task({ ended: monday('17:59'), status: 'failed' });
    past.holdup(old, { held: monday('17:58'), x: 1, y: 1 });
    past.task({ ended: monday('18:00') });
    past.task({ ended: monday('19:00'), status: 'cancelled' });
    const failed = past.task({
      ended: monday('20:00'),
      goal: ['a', 'b'],
      status: 'failed',
      reason: 'Lost.',
    });
    past.holdup(failed, { held: monday('19:59'), x: 1, y: 1 });
  });
  expect(await call('insight.summary', { since: at(monday('18:00')) })).toMatchObject({
    ...{ tasks: { tasks: 2, succeeded: 1 }, cancelled: 1, holdups: 1 },
    failures: [{ taskId: 'T4', robotId: 'R1', goal: 'a → b', reason: 'Lost.' }],
  });
  expect(await call('insight.summary', { since: 0 })).toMatchObject({
    placesAdded: 2,
    journalEntries: 2,
  });
  const later = { since: Date.now() + 1 };
  expect(await call('insight.summary', later)).toMatchObject({ placesAdded: 0, journalEntries: 0 });
});

test('holdups gather into spots, each on its floor, worst first', async () => {
  const call = await deskWith((past) => {
    const holdup = (time, spot, robotId = 'R1') =>
      past.holdup(past.task({ ended: monday(time), robotId }), { held: monday(time), ...spot });
    holdup('09:00', { x: 8, y: 2, cause: 'door' });
    holdup('10:00', { x: 8, y: 2, cause: 'door' });
    holdup('11:00', { x: 9.2, y: 2, cause: 'robot' }, 'R2');
    holdup('12:00', { x: -3, y: 2 });
    holdup('13:00', { x: 8, y: 2, floorId: 'F2' });
    past.holdup('T1', { held: EARLIER, x: 8, y: 2 });
  });
  expect(await call('insight.stuckSpots', MONDAY)).toMatchObject([
    {
      ...{ floor: 'Lab', x: expect.closeTo(8.4), y: 2, near: 'Kiosk', count: 3 },
      causes: [
        { cause: 'door', count: 2 },
        { cause: 'robot', count: 1 },
      ],
      holdups: [{ taskId: 'T3', robotId: 'R2', goal: 'kiosk' }, { taskId: 'T2' }, { taskId: 'T1' }],
    },
    { floor: 'Lab', x: -3, near: null, count: 1 },
    { floor: 'Annex', near: null, count: 1 },
  ]);
  const bo = await call('insight.stuckSpots', { ...MONDAY, robotId: 'R2' });
  expect(bo).toMatchObject([{ x: 9.2, count: 1 }]);
});

test('a period that makes no sense is refused', async () => {
  const call = await deskWith(() => undefined);
  for (const [input, message] of [
    [{ from: '2026-02-30' }, /^from: must be a date such as 2026-03-29$/],
    [{ to: '2026-05-31' }, /ends before it begins/],
    [{ from: '2024-05-30' }, /732 days at most/],
    [{ timeZone: 'Mars/Olympus' }, /timeZone: must be a time zone/],
    [{ robotId: 'R9' }, /no robot R9/],
  ]) {
    for (const method of ['insight.trends', 'insight.stuckSpots'])
      await expect(call(method, { ...MONDAY, ...input })).rejects.toThrow(message);
  }
  expect((await call('insight.trends', { ...MONDAY, from: '2024-05-31' })).days).toHaveLength(732);
});
