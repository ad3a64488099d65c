// Times Insight and the dialogue's search on a made-up year: node test/insight/measure.ts
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openCore } from '../../src-main/core/core.ts';
import { busyMonths } from './busy-months.ts';
import { writePast } from './past.ts';

const DAY = 86_400_000;
const RUNS = 5;

const dataDirectory = mkdtempSync(join(tmpdir(), 'evolife-'));
writePast(dataDirectory, (past) => {
  past.floor('Lab');
  const robotIds = ['Ada', 'Bo', 'Cy'].map((name) => past.robot(name));
  // A real task's row carries what it saw, which a read of its end has to get past.
  const progress = JSON.stringify({ padding: ' '.repeat(6000) });
  busyMonths(past, { robotIds, days: 365, tasksADay: 90, progress });
});
const core = openCore({ dataDirectory, connect: false });

const dateOf = (daysAgo) => new Date(Date.now() - daysAgo * DAY).toISOString().slice(0, 10);
const last = (days) => ({ from: dateOf(days - 1), to: dateOf(0), timeZone: 'Europe/London' });

/** How long a call took, and the longest that it kept the event loop from a turn. */
async function time(method, input) {
  const began = performance.now();
  let [turnAt, held, isDone] = [began, 0, false];
  const watch = () => {
    held = Math.max(held, performance.now() - turnAt);
    turnAt = performance.now();
    if (!isDone) setImmediate(watch);
  };
  setImmediate(watch);
  JSON.stringify(await core.call(method, input));
  isDone = true;
  watch();
  return { took: performance.now() - began, held };
}

const { all, waiting, cancelled } = (await core.call('insight.trends', last(366))).total;
console.log({
  tasks: all.tasks + cancelled,
  decisions: Math.round(all.tasks * all.decisionsPerTask),
  questions: waiting.answered + waiting.unanswered,
});
const results = {};
for (const [name, method, input] of [
  ['Trends, 30 days', 'insight.trends', last(30)],
  ['Trends, a year', 'insight.trends', last(365)],
  ['Stuck spots, a year', 'insight.stuckSpots', last(365)],
  ['Summary, a night', 'insight.summary', { since: Date.now() - DAY / 2 }],
  ['Summary, a year', 'insight.summary', { since: 0 }],
  ['Search, a common word', 'dialogue.list', { text: 'cafe', limit: 26 }],
  ['Search, no match', 'dialogue.list', { text: 'zebra', limit: 26 }],
]) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await time(method, input));
  results[name] = {
    'median ms': Math.round(runs.map(({ took }) => took).sort((a, b) => a - b)[RUNS >> 1]),
    'longest hold ms': Math.round(Math.max(...runs.map(({ held }) => held))),
  };
}
console.table(results);
await core.close();
rmSync(dataDirectory, { recursive: true });
