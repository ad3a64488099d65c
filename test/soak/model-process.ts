import { setTimeout as sleep } from 'node:timers/promises';
import { dieWithParent } from '../../src-main/hosts/lifetime.ts';
import { startModelServer } from '../support/model-server.ts';

// A model that asks, drives to the place in its goal and finishes. A kill makes it start over.

/** So that a fault can land while it thinks. */
const THINKING_MS = 100;
const calls = new Map<string, number>();

async function navigate({ text }) {
  const [, goal, place] = /Goal: .*?(Errand \d+ to (P\d+))/.exec(text);
  const steps = [
    ['ask', { kind: 'assist', question: `May I set off on ${goal}?` }],
    ['navigate_place', { place }],
    ['move', { direction: 'left' }],
    ['navigate_place', { place }],
    ['stop', { result: 'arrived', summary: 'Here.' }],
  ];
  const step = calls.get(goal) ?? 0;
  calls.set(goal, step + 1);
  await sleep(THINKING_MS);
  return steps[Math.min(step, steps.length - 1)];
}

dieWithParent();
const { port } = JSON.parse(process.argv[2]);
console.log((await startModelServer([], { otherwise: navigate, keep: false, port })).url);
