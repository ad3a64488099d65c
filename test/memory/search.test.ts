import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Memory } from '../../src-main/memory/memory.ts';
import { sample } from '../support/files.ts';
import { openLab, scripted, twoRooms } from '../support/lab.ts';

function withPlaces(...places) {
  const memory = new Memory(':memory:');
  onTestFinished(() => memory.close());
  for (const place of places) {
    const { floor = 'Ground', objects, x = 0, ...words } = place.name ? place : { name: place };
    const floorId = memory.floors.ensure(floor).id;
    memory.journal.record('Test', 'Added', () =>
      memory.places.create(
        { floorId, pose: { x, y: 0, yaw: 0 }, description: '', origin: 'operator', ...words },
        objects && { objects, photos: [], crop: null, requestIds: [] },
      ),
    );
  }
  const search = (text, options = {}) =>
    memory.places.search(text, options).map(({ name }) => name);
  return { memory, search };
}

describe('a search', () => {
  const NAMES = [
    ...['Room 6250', 'Room 626', 'Room 625', 'Café', 'Lift', 'Gift shop', 'Bookshelves'],
    ...['Große Straße', 'Łódź', 'Break room', 'Office supplies', 'Bay B-12', 'Dock7', 'Библиотека'],
    ...[
      '六楼电梯口',
      '研究生命起源室',
      'エレベーターホール',
      '대회의실',
      'Near the lab',
      'R AND D',
    ],
    ...['***', '100% cotton', 'server_rack', 'C', 'C++', '☕', 'The "Den"'],
  ];

  test.each([
    ['625', ['Room 625', 'Room 6250']],
    ['room 625', ['Room 625', 'Room 6250']],
    ['room625', ['Room 625']],
    ['627', []],
    ['room 652', []],
    ['rooom 625', ['Room 625']],
    ['b12', ['Bay B-12']],
    ['dock 7', ['Dock7']],
    ['CAFES', ['Café']],
    ['ｃａｆｅ', ['Café']],
    ['grosse strasse', ['Große Straße']],
    ['lodz', ['Łódź']],
    ['bookshelf', ['Bookshelves']],
    ['booksh', ['Bookshelves']],
    ['bookshelv', ['Bookshelves']],
    ['supplis', ['Office supplies']],
    ['breakroom', ['Break room']],
    ['библиотеак', ['Библиотека']],
    ['elevator', ['Lift']],
    ['go to the lift', ['Lift']],
    ['lift', ['Lift']],
    ['lfit', ['Lift']],
    ['电梯', ['六楼电梯口']],
    ['梯口', ['六楼电梯口']],
    ['研究生', ['研究生命起源室']],
    ['电话', []],
    ['ベーター', ['エレベーターホール']],
    ['회의', ['대회의실']],
    ['NEAR', ['Near the lab']],
    ['AND', ['R AND D']],
    ['room NEAR 625', []],
    ['lift OR cafe', []],
    ['-lift*', ['Lift']],
    ['"den', ['The "Den"']],
    ['*', ['***']],
    ['%', ['100% cotton']],
    ['_', ['server_rack']],
    ['☕', ['☕']],
    ['^', []],
  ])('for %s finds %j', (text, names) => {
    expect(withPlaces(...NAMES).search(text)).toEqual(names);
  });

  test('for a whole name finds that place first', () => {
    const names = [...NAMES, 'Cafe', 'Lifts', 'The lift', 'Go to sleep', 'to'];
    const { search } = withPlaces(...names);
    expect(names.map((name) => search(name.toUpperCase())[0])).toEqual(names);
  });

  test('takes no text for query syntax, and finds a place by any name', async () => {
    const unit = fc.oneof(
      fc.constantFrom('"', '*', '-', ':', '(', '^', '~', '#', '.', ' OR ', ' ', '\0', 'lab'),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    const drawn = await Array.fromAsync(
      await fc.sample(fc.string({ unit }), { seed: 1, numRuns: 200 }),
    );
    const names = drawn.filter((name) => name.trim());
    const { search } = withPlaces(...names.map((name) => ({ name })));
    for (const name of names) {
      expect(search(name)).toContain(name);
      expect(() => search(name, { needs: 'any' })).not.toThrow();
    }
  });

  test('forgives any one typo', () => {
    const { search } = withPlaces('Printers', 'Sink', 'Lab', 'Glass office');
    for (const [word, name] of [
      ['printers', 'Printers'],
      ['sink', 'Sink'],
      ['glass', 'Glass office'],
    ]) {
      for (let at = 0; at < word.length; at++) {
        const [before, after] = [word.slice(0, at), word.slice(at + 1)];
        const middles = ['', 'z', `z${word[at]}`, `${word[at]}z`];
        const swapped = before + after.slice(0, 1) + word[at] + after.slice(1);
        for (const typo of [swapped, ...middles.map((middle) => before + middle + after)])
          expect([typo, search(typo)]).toEqual([typo, [name]]);
      }
    }
    expect(search('prxntxrs')).toEqual([]);
  });

  test('ranks names over aliases over details, and any exact word over a guess', () => {
    const { search } = withPlaces(
      'Painter',
      { name: 'Nook', description: 'Where the printers are' },
      { name: 'Corner', objects: ['printer'] },
      { name: 'Copy room', aliases: ['Big printer'] },
      'Printer by the stairs',
      'Red printer',
      'Rod printer',
    );
    expect(search('printer')).toEqual([
      ...['Red printer', 'Rod printer', 'Printer by the stairs', 'Copy room'],
      ...['Nook', 'Corner', 'Painter'],
    ]);
    expect(search('printer', { limit: 2 })).toEqual(['Red printer', 'Rod printer']);
    expect(search('rod prnter')).toEqual(['Rod printer']);
    expect(search('red printer upstairs', { needs: 'any' })[0]).toBe('Red printer');
  });

  test('is filtered by floor, distance and status, and follows changes', () => {
    const { memory, search } = withPlaces(
      { name: 'Desk a', x: -17 },
      { name: 'Desk b', x: 40 },
      { name: 'Desk c', floor: 'First' },
    );
    const near = (within) => ({ floorId: 'F1', near: { x: -15, y: 0, within } });
    expect(search('desk', { floorId: 'F2' })).toEqual(['Desk c']);
    expect([1, 2, 500].map((within) => search('desk', near(within)).length)).toEqual([0, 1, 2]);

    const { changeId } = memory.curation.editOne(
      { id: 'P2', name: 'Old table', x: -15, status: 'retired' },
      'Test',
    );
    expect(search('desk', { status: 'any' })).toEqual(['Desk a', 'Desk c']);
    expect(search('table')).toEqual([]);
    expect(search('table', { status: 'retired', ...near(1) })).toEqual(['Old table']);
    memory.journal.undo(changeId, 'Test');
    expect([search('table', { status: 'any' }), search('desk b')]).toEqual([[], ['Desk b']]);
  });

  test('knows room numbers such as 3.414A', (context) => {
    const file = readFileSync(sample(context, 'maps/utexas_gdc3/places.csv'), 'utf8');
    const { search } = withPlaces(...file.match(/(?<=\n)[^,]+/g));
    const suite = ['Room 3.414', 'Room 3.414A', 'Room 3.414B', 'Table in 3.414A'];
    expect([search('3.414'), search('414')]).toEqual([suite, suite]);
    expect(search('414a')).toEqual(['Room 3.414A', 'Table in 3.414A']);
    expect(search('3.302')[0]).toBe('Room 3.302');
    expect(search('printer 302')).toEqual(['Printer in 3.302']);
    expect(search('3.415')).toEqual([]);
  });
});

test('a place is found by its dialogue, until the answer is retracted', async () => {
  const navigator = scripted(
    ['ask', { kind: 'direction', question: 'Where is the plotter, please?' }],
    ['remember_place', { name: 'Corner' }],
  );
  const lab = await openLab(twoRooms({}), { navigator });
  const { asked } = await lab.run('Go to the print shop', ['By the aquarium']);
  const found = async (text) => (await lab.call('places.search', { text, status: 'any' })).length;
  const words = ['print shop', 'plotter', 'aquarium', 'where'];
  expect(await Promise.all(words.map(found))).toEqual([1, 1, 1, 0]);
  await lab.call('answers.retract', { id: asked[0].id });
  expect(await Promise.all(['aquarium', 'corner'].map(found))).toEqual([0, 1]);
});
