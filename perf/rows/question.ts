import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, type Row } from '../figure.ts';
import { addRobots, newPage, serve, simulate } from '../stage.ts';

const QUESTIONS = 60;

/** Runs in the page. Resolves to the time of day once a frame has been drawn with the text in the queue. */
const WHEN_SHOWN = `(text) => new Promise((resolve) => {
  const queue = document.getElementById('help-queue');
  const watcher = new MutationObserver(() => {
    if (!queue.textContent.includes(text)) return;
    watcher.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
  });
  watcher.observe(queue, { childList: true, subtree: true });
})`;

const WHEN_DRAWN = `new Promise((resolve) => {
  const began = Date.now();
  fetch('/api/help.list', { method: 'POST', headers: { Authorization: 'Bearer ' + localStorage['evolife.token'] } })
    .then(() => requestAnimationFrame(() => setTimeout(() => resolve(Date.now() - began))));
})`;

export const measure: Row = async () => {
  const [served, { urls }, page] = await Promise.all([serve(), simulate(1), newPage()]);
  const { call } = served;
  await addRobots(served, urls);
  await page.goto(served.url);
  await page.getByText('Nobody is waiting').waitFor();
  const { taskId } = await call('agent.start', {
    goal: 'the lift',
    limits: { questions: QUESTIONS },
  });

  const [delays, floor]: [number[], number[]] = [[], []];
  for (let number = 1; number <= QUESTIONS; number++) {
    const { turn } = await call('agent.observe', { taskId });
    const question = `Is it by pillar ${number}?`;
    await page.evaluate(`window.shown = (${WHEN_SHOWN})(${JSON.stringify(question)}); null`);
    // A Navigator thinks before it asks, at no set time.
    await sleep(100 + ((number * 37) % 100));
    const askedAt = Date.now();
    await call('agent.call', {
      taskId,
      turn,
      tool: 'ask',
      input: { kind: 'direction', question },
      waitSeconds: 0,
    });
    delays.push((await page.evaluate<number>('window.shown')) - askedAt);
    floor.push(await page.evaluate<number>(WHEN_DRAWN));
    await page.getByRole('button', { name: "I don't know", exact: true }).dispatchEvent('click');
  }
  return [
    {
      what: 'A question, from the tool call to its card on the screen: p95',
      value: percentile(delays, 95),
      unit: 'ms',
      target: { atMost: 100 },
      baseline: { what: 'one call from the page, and a frame', value: percentile(floor, 95) },
      samples: delays.length,
    },
  ];
};
