import { expect, test } from 'vitest';
import { deskWith } from './desk.ts';
import { at } from './past.ts';

const ended = '2026-06-01T12:00Z';
const idsOf = (requests) => requests.map(({ id }) => id).join(' ');

test('a search reads the question, answer, goal and author, and takes every character as text', async () => {
  const call = await deskWith((past) => {
    const ask = (goal, words) =>
      past.question(past.task({ ended, goal }), { asked: ended, ...words });
    ask('Café Müller', { question: 'Left or right?', text: 'Down the Straße', author: 'Zoë' });
    ask('去六楼电梯口', { question: '往哪边走？', text: '左转' });
    ask('dock', { text: 'It is 50% open, at bay_2', author: 'O’Brien' });
    ask('dock', { question: 'Is this the "red" one?', wait: null });
    ask('dock', { text: '500 steps to bay 2, by the red door' });
  });
  for (const [text, ids] of [
    ['cafe MULLER', 'Q1'],
    ['strasse zoe right', 'Q1'],
    ['strasse dock', ''],
    ['电梯', 'Q2'],
    ['梯 左', 'Q2'],
    ['50%', 'Q3'],
    ['%', 'Q3'],
    ['bay_2', 'Q3'],
    ["o'brien", 'Q3'],
    ['"red"', 'Q4'],
    ['réd', 'Q5 Q4'],
    ['red OR cafe *', ''],
    ['answeredAt', ''],
    ['  ', 'Q5 Q4 Q3 Q2 Q1'],
  ])
    expect(idsOf(await call('dialogue.list', { text })), text).toBe(ids);
});

test('filters by robot, place, kind and time', async () => {
  const call = await deskWith((past) => {
    const [ada, bo] = ['R1', 'R2'].map((robotId) => past.task({ ended, robotId }));
    past.link(past.question(ada, { asked: 1000 }), 'P1');
    past.question(bo, { asked: 2000, kind: 'door', x: 8, y: 4 });
    past.question(bo, { asked: 3000, x: 7.5, y: 4.5 });
    past.question(ada, { asked: 4000, kind: 'door', x: 10, y: 2, floorId: 'F2' });
  });
  const list = async (filters) => idsOf(await call('dialogue.list', filters));
  expect(await list({ robotId: 'R2' })).toBe('Q3 Q2');
  expect(await list({ kind: 'door' })).toBe('Q4 Q2');
  expect(await list({ since: 2000, until: 4000 })).toBe('Q3 Q2');
  expect(await list({ placeId: 'P1' })).toBe('Q2 Q1');
  expect(await list({ placeId: 'P1', robotId: 'R1', kind: 'direction', text: 'way' })).toBe('Q1');

  const { id } = await call('places.create', { name: 'Shop', floor: 'Lab', x: 30, y: 2 });
  await call('places.merge', { into: id, ids: ['P1'] });
  expect([await list({ placeId: 'P1' }), await list({ placeId: id })]).toEqual(['Q1', 'Q1']);

  await expect(list({ placeId: 'P9' })).rejects.toThrow('no place P9');
  await expect(list({ robotId: 'R9' })).rejects.toThrow('no robot R9');
  await expect(list({ text: 'a'.repeat(201) })).rejects.toThrow(/text: .*200/);
});

test('pages of a filtered search hold every match once', async () => {
  const call = await deskWith((past) => {
    const tasks = ['R1', 'R2'].map((robotId) => past.task({ ended, robotId }));
    for (let number = 1; number <= 900; number++) {
      const text = number % 25 === 0 ? 'By the lift' : 'Straight on';
      past.question(tasks[number % 2], { asked: at(ended) + number, text });
    }
  });
  const search = { text: 'lift', robotId: 'R1', limit: 7 };
  const pages = [await call('dialogue.list', search)];
  while (pages.at(-1).length > 0)
    pages.push(await call('dialogue.list', { ...search, before: pages.at(-1).at(-1).id }));
  expect(pages.map(({ length }) => length)).toEqual([7, 7, 4, 0]);
  expect(pages.flat().map(({ id }) => id)).toEqual(
    Array.from({ length: 18 }, (_, index) => `Q${900 - 50 * index}`),
  );
  expect(await call('dialogue.list', { limit: 1000 })).toHaveLength(900);
});
