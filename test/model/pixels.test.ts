import sharp from 'sharp';
import { expect, test } from 'vitest';
import { sightOf } from '../../src-main/navigators/model/pictures.ts';
import { drivenBy, HALL } from './rig.ts';

const withPrinter = { ...HALL, furniture: [{ kind: 'printer', at: [5, 4], facing: 180 }] };

test.each([
  ['openai', 'gpt-5', 'auto', 'in pixels', [480, 420], [288, 240, 352, 312]],
  [
    'google',
    'gemini-3-pro',
    'auto',
    '[y, x], each from 0 to 1000',
    [875, 750],
    [500, 450, 650, 550],
  ],
  [
    'openai-compatible',
    'Qwen/Qwen3-VL-8B',
    'auto',
    '[x, y], each from 0 to 1000',
    [750, 875],
    [450, 500, 550, 650],
  ],
  [
    'openai-compatible',
    'qwen2.5vl:7b',
    'auto',
    '644 × 476 pixels',
    [483, 416.5],
    [290, 238, 354, 309],
  ],
  [
    'anthropic',
    'claude-opus-4-5',
    'yx-1000',
    '[ymin, xmin, ymax, xmax]',
    [875, 750],
    [500, 450, 650, 550],
  ],
])(
  '%s:%s (%s) points in its own way, and the decision is in pixels',
  async (provider, name, pixels, told, point, box) => {
    const script = [
      ['navigate_object', { view: 'front', box, description: 'printer' }],
      ['move', { direction: 'left', repeat: 6 }],
      ['navigate_pixel', { view: 'Front', point }],
    ];
    const { lab, requests, transcript } = await drivenBy(provider, script, {
      model: { name, pixels },
      world: withPrinter,
    });
    const task = await lab.run('Find the printer');

    expect(JSON.stringify(requests[0].body)).toContain(told);
    expect(JSON.stringify(requests[0].body).includes('in pixels')).toBe(told.includes('pixels'));
    expect(task.steps[0].input.box).toEqual([288, 240, 352, 312]);
    expect(task.steps[2].input.point).toEqual([480, 420]);
    expect(task.steps.filter(({ feedback }) => feedback.outcome === 'refused')).toEqual([]);
    expect((await transcript(task, 3)).said).toContain(JSON.stringify(point));
    expect((await sharp(requests[0].images[0]).metadata()).width).toBe(
      name.includes('2.5') ? 644 : 640,
    );
  },
);

test.each([
  ['google/gemini-2.5-flash', 'yx-1000'],
  ['gemma3:27b', 'yx-1000'],
  ['qwen3.5:9b', 'xy-1000'],
  ['qwen3-vl-plus', 'xy-1000'],
  ['Qwen2-VL-7B', 'xy-1000'],
  ['Qwen2_5-VL-3B-Instruct-Q4.gguf', 'pixels'],
  ['deepseek-flash', 'pixels'],
])('%s on a compatible server uses %s', (name, pixels) => {
  expect(sightOf({ provider: 'openai-compatible', name, pixels: 'auto' }).pixels).toBe(pixels);
});

test("a mark off the view, or on no view, is repaired in the model's own terms", async () => {
  const { lab, transcript } = await drivenBy('google', [
    ['navigate_pixel', { view: 'front', point: [1200, 500] }],
    ['navigate_pixel', { view: 'map', point: [500, 500] }],
    ['navigate_pixel', { view: 'front', point: [1000, 1000] }],
  ]);
  const task = await lab.run('Go on');
  const { saw } = await transcript(task, 1);
  expect(saw).toContain('[1200, 500] is outside the view, where x is from 0 to 1000');
  expect(saw).toContain('There is no view "map". The views are: front.');
  expect(task.steps[0].input.point).toEqual([639, 479]);
});

test('null, blank and unknown fields mean nothing', async () => {
  const blanks = { description: '', view: null, box: [], point: [0, 0], why: 'It is there' };
  const { lab } = await drivenBy(
    'openai',
    [
      ['navigate_object', { detection: 'D1', ...blanks }],
      ['move', { direction: 'left', repeat: null }],
      ['search_memory', ''],
    ],
    { world: withPrinter },
  );
  const { steps, usage } = await lab.run('Find the printer');
  expect(steps.slice(0, 3).map(({ input }) => input)).toEqual([
    { detection: 'D1' },
    { direction: 'left' },
    {},
  ]);
  expect(steps.filter(({ feedback }) => feedback.outcome === 'refused')).toEqual([]);
  expect(usage.calls).toBe(4);
});

test('a number that the tool does not take is repaired, and not dropped', async () => {
  const turn = ['move', { direction: 'left', repeat: 6 }];
  const { lab, requests } = await drivenBy('openai-compatible', [
    ['move', { direction: 'left', degrees: 90 }],
    turn,
  ]);
  expect((await lab.run('turn')).steps[0].input).toEqual(turn[1]);
  expect(JSON.stringify(requests[1].body)).toContain('Its arguments are: direction, repeat');
});
