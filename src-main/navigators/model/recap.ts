import type { Observation } from '../../harness/observation.ts';
import { describeFeedback, messagesRecapped, recount } from '../briefing.ts';
import { clip } from './clip.ts';

/** In characters, at full length. */
const ROOM = { answers: 12_000, messages: 6000, decisions: 6000, lastResult: 6000 };
const LONGEST_DECISION = 300;

/** A task so far, in bounded words, for the start of a conversation. `share` shortens it. */
export function recap(observation: Observation, share: number): string {
  const { history, messages } = observation;
  const last = history.at(-1);
  const earlier = history.slice(0, -1);
  const answers = earlier.filter(({ feedback }) => feedback?.outcome === 'answered');
  const section = (title: string, lines: string[], room: number): string[] =>
    lines.length > 0
      ? [[`${title}, oldest first:`, ...newest(lines, room * share)].join('\n')]
      : [];

  return [
    ...section("The operator's answers in this task", answers.map(recount), ROOM.answers),
    ...section(
      'Earlier messages from the operator',
      messages.slice(0, messagesRecapped(observation)).map(({ text }) => JSON.stringify(text)),
      ROOM.messages,
    ),
    ...section(
      'Decisions so far in this task, whose candidates and pixels no longer apply',
      earlier.map((decision) => clip(recount(decision), LONGEST_DECISION)),
      ROOM.decisions,
    ),
    ...(last?.feedback
      ? [
          `The last decision: ${last.summary}\n` +
            clip(describeFeedback(last.feedback), ROOM.lastResult * share),
        ]
      : []),
  ].join('\n\n');
}

/** As many of the last lines as fit, and always one. */
function newest(lines: string[], room: number): string[] {
  let used = 0;
  const firstKept = lines.findLastIndex((line) => (used += line.length + 1) > room) + 1;
  const left = Math.min(firstKept, lines.length - 1);
  return [...(left > 0 ? [`(${left} left out)`] : []), ...lines.slice(left)];
}
