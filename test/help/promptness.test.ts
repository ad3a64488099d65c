import { expect, onTestFinished, test, vi } from 'vitest';
import { Broadcast } from '../../src-main/core/events.ts';

test('other changes are gathered, but a question ends the wait for them', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const broadcast = new Broadcast();
  const sources = { state: { tasks: () => [], help: () => [] }, telemetry: () => [] };
  const leaving = new AbortController();
  const topics = [];
  const reading = (async () => {
    for await (const event of broadcast.events(sources, leaving.signal))
      if (event.type === 'changed') topics.push(event.topics);
  })();

  broadcast.announce('tasks');
  await vi.advanceTimersByTimeAsync(1);
  expect(topics).toEqual([]);
  broadcast.announce('help');
  await vi.advanceTimersByTimeAsync(0);
  expect(topics).toEqual([['tasks', 'help']]);

  broadcast.announce('tasks');
  await vi.advanceTimersByTimeAsync(100);
  expect(topics).toEqual([['tasks', 'help'], ['tasks']]);
  leaving.abort();
  await reading;
  expect(vi.getTimerCount()).toBe(0);
});
