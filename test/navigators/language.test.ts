import { expect, test } from 'vitest';
import { verdictOf } from '../../src-main/help/replies.ts';
import { subjectOf } from '../../src-main/memory/words.ts';
import { readDirections } from '../../src-main/navigators/built-in/directions.ts';
import { detectionsFor, placeFor } from '../../src-main/navigators/built-in/matching.ts';

test.each([
  ['Go to the lift', 'lift'],
  ['  please   return to Room 625. ', 'Room 625'],
  ['Could you go back to my desk, please?', 'my desk'],
  ['Take this parcel to the mail room', 'mail room'],
  ['the room next to the lift', 'room next to the lift'],
  ['back door', 'back door'],
  ['Finder lab', 'Finder lab'],
  ['Room 3.414A', 'Room 3.414A'],
  ['请去六楼电梯口', '六楼电梯口'],
  ['?', '?'],
])('the subject of "%s" is "%s"', (goal, subject) => {
  expect(subjectOf(goal)).toBe(subject);
});

const places = [
  'Room 625',
  'Room 6250',
  'Lift',
  'Glass office',
  'Room 3.414',
  'Room 3.414A',
  'Printer in 3.302',
  'Room 3.302',
  'B wing',
  'Bay 1 shelf 2',
  'Couch in 3.500',
  'Lab A',
  'Lab B',
]
  .map((name) => ({ name, aliases: [], description: '', distance: 5 }))
  .concat(
    { name: 'sofa', aliases: [], description: 'In front of the blue sofa', distance: 5 },
    { name: 'Roof', aliases: [], description: '' },
  );

test.each([
  ['625', 'Room 625'],
  ['go to office 625', 'Room 625'],
  ['the ELEVATOR', 'Lift'],
  ['3.414a', 'Room 3.414A'],
  ['room 3.414', 'Room 3.414'],
  ['room 3.302', 'Room 3.302'],
  ['lab B', 'Lab B'],
  ['blue sofas', 'sofa'],
  ['red sofa', undefined],
  ['front', undefined],
  ['room 62', undefined],
  ['the printer in 3.500', undefined],
  ['post office', undefined],
  ['roof', undefined],
  ['the IT office', undefined],
  ['go to my office', undefined],
  ['go to A wing', undefined],
  ['bay 2 shelf 1', undefined],
  ['room 3.500', undefined],
  ['bay 2', undefined],
  ['shelf 2 in bay 1', 'Bay 1 shelf 2'],
  ['Where is the lift?', 'Lift'],
  ['go to the lift and wait', 'Lift'],
  ['find a printer', 'Printer in 3.302'],
])('the goal "%s" means the place %s', (goal, name) => {
  expect(placeFor(goal, places)?.name).toBe(name);
});

const detections = [
  { id: 'chair', kind: 'office chair', colour: 'black', text: null, distance: 1 },
  { id: 'sign', kind: 'sign', colour: null, text: 'Glass office', distance: 2 },
  { id: 'number', kind: 'sign', colour: null, text: '625', distance: 2 },
];

test.each([
  ['glass office', ['sign']],
  ['office', []],
  ['black chair', ['chair']],
  ['red chair', []],
  ['room 625', ['number']],
])('the goal "%s" fits the detections %j', (goal, ids) => {
  expect(detectionsFor(goal, detections).map(({ id }) => id)).toEqual(ids);
});

test.each([
  ['Turn left', [[90, 'onwards']]],
  ['turn right and go straight for 2.5 m', [[-90, 2.5]]],
  [
    'Go 5m, then left, then 10 feet',
    [
      [0, 5],
      [90, 3.048],
    ],
  ],
  [
    'straight on to the end, then right',
    [
      [0, 'onwards'],
      [-90, 'onwards'],
    ],
  ],
  ['4 metres ahead and to the left', [[45, 4]]],
  ['Turn around. Go two meters', [[180, 2]]],
  ['head north-east 1,5 m', [[45, 1.5, 'east']]],
  ['twenty-five metres', [[0, 25]]],
  ['west fifteen metres', [[180, 15, 'east']]],
  [
    'east 4 m north 1 m',
    [
      [0, 4, 'east'],
      [90, 1, 'east'],
    ],
  ],
  [
    '4 m left 2 m right',
    [
      [90, 4],
      [-90, 2],
    ],
  ],
  ["don't go left, go east 2 m", [[0, 2, 'east']]],
  ['It is on the right side of the kitchen', []],
  ["It's right next to the kitchen", []],
  ['left of the printer in the east wing', []],
])('"%s" is read as %j', (text, legs) => {
  expect(readDirections(text)).toEqual(
    legs.map(([angle, metres, from = 'heading']) => ({ angle, metres, from })),
  );
});

test.each([
  ['door', 'I opened it', true],
  ['door', "It's open now", true],
  ['door', 'unlocked', true],
  ['door', 'No problem, I opened it', true],
  ['target', 'Yes, but keep going another 5 m', null],
  ['door', "can't", false],
  ['door', "I haven't opened it", false],
  ['door', 'It is not open', false],
  ['target', "That's the one!", true],
  ['target', 'Yes, not the other one', true],
  ['target', 'No, the other one', false],
  ['target', 'OK, go left', null],
  ['target', 'north, 3 m', null],
  ['target', 'The lab is open, go east 5 m', null],
  ['target', "That's right behind you", null],
])('to a %s question, "%s" is the verdict %s', (kind, text, verdict) => {
  expect(verdictOf({ text, opened: null }, kind)).toBe(verdict);
});
