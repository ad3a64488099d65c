import type { Decision, Feedback, Message, Task } from '../../src-main/api/records.ts';
import { live } from '../client/live.svelte.ts';
import { query } from '../client/query.svelte.ts';

const OUTCOMES: Record<Feedback['outcome'], { name: string; colour: string }> = {
  done: { name: 'Done', colour: 'green' },
  arrived: { name: 'Arrived', colour: 'green' },
  answered: { name: 'Answered', colour: 'green' },
  blocked: { name: 'Blocked', colour: 'amber' },
  door_closed: { name: 'Door closed', colour: 'amber' },
  interrupted: { name: 'Interrupted', colour: 'amber' },
  refused: { name: 'Refused', colour: 'red' },
};

/** Whether a question was settled by an earlier answer, and so put to nobody. */
export const isFromMemory = (feedback: Feedback | null): boolean => feedback?.reused !== undefined;

export const outcomeOf = (feedback: Feedback) =>
  isFromMemory(feedback)
    ? { name: 'Answered from memory', colour: 'green' }
    : OUTCOMES[feedback.outcome];

export const decisionsOf = (task: () => Task) =>
  query(
    'tasks.decisions',
    () => ({ id: task().id }),
    () => task().endedAt ?? live.changes.decisions,
  );

export type Entry = { key: string; after: number } & (
  { decision: Decision } | { message: Message }
);

/** Newest first, with each message after the decision that it followed. */
export function timeline(decisions: Decision[], messages: Message[]): Entry[] {
  return [
    ...decisions.map((decision) => ({
      key: `decision ${decision.number}`,
      after: decision.number,
      decision,
    })),
    ...messages.map((message, index) => ({
      key: `message ${index}`,
      after: message.afterDecision,
      message,
    })),
  ]
    .sort((a, b) => a.after - b.after)
    .reverse();
}
