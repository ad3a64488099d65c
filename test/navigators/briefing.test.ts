import { expect, test } from 'vitest';
import { describeObservation } from '../../src-main/navigators/briefing.ts';
import { openLab, room, scripted } from '../support/lab.ts';

const hall = { start: { at: [5, 5], facing: 0 }, walls: [room(0, 0, 10, 10)] };

test('in a crowded room, what may be the goal is listed first and the rest is counted', async () => {
  const bins = Array.from({ length: 24 }, (_, i) => ({
    kind: 'bin',
    at: [5 + 3 * Math.cos((i * Math.PI) / 12), 5 + 3 * Math.sin((i * Math.PI) / 12)],
  }));
  const navigator = scripted();
  const lab = await openLab(
    { ...hall, furniture: [...bins, { kind: 'printer', at: [9.5, 5.6] }] },
    { navigator },
  );
  await lab.run('the printer');
  const text = describeObservation(navigator.seen[0]);
  expect(text).toMatch(/Detected now:\n- D\d+ white printer \(4\.\d m, \d+° left\)/);
  expect(text).toMatch(/- and \d+ more/);
});

test('"I don\'t know" is not passed on to later tasks, and a real answer is', async () => {
  const ask = ['ask', { kind: 'direction', question: 'Where?' }];
  const navigator = scripted(ask, ask);
  const lab = await openLab(hall, { navigator });
  await lab.run('kiosk', ['I do not know', 'By the window']);
  await lab.run('kiosk');
  expect(navigator.seen.at(-1).answers).toMatchObject([{ answer: 'By the window' }]);
});
