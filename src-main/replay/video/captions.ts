import {
  answerInWords,
  clockAt,
  latestBy,
  timecode,
  waitAt,
  waitInWords,
} from '../../api/playhead.ts';
import type { Replay } from '../../api/replay-methods.ts';
import type { Colour } from '../coarse-map.ts';
import { wentWell } from '../script.ts';
import { INK } from './canvas.ts';
import type { Type } from './lettering.ts';

export type Caption = Omit<Type, 'width'> & { text: string; colour: Colour };

const WHEN = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'long' });
const ENDINGS: Partial<Record<Replay['task']['status'], Colour>> = {
  succeeded: INK.green,
  failed: INK.red,
};

const note = (text: string, lines = 1): Caption => ({ text, size: 14, lines, colour: INK.muted });

export const heading = ({ task, robot }: Replay): Caption[] => [
  { text: task.goal, size: 21, bold: true, colour: INK.text },
  note(`${task.id} · ${robot.name} · ${task.navigator}`),
];

export function clockFace(replay: Replay, time: number, speed: number): Caption[] {
  const wait = waitAt(replay, time);
  const pace = speed === 1 ? '' : ` · ${speed}×`;
  const text = `${timecode(time)} / ${timecode(replay.duration)}${pace}`;
  return [
    { text, size: 21, colour: INK.text },
    wait
      ? { ...note(`Skipping ${waitInWords(wait.seconds)}`), colour: INK.amber }
      : note(WHEN.format(clockAt(replay, time))),
  ];
}

/** The decision under way, and what came of it or of the one before. At the end, how the task stands. */
export function deeds({ task, decisions, duration }: Replay, time: number): Caption[] {
  const title = { size: 18, lines: 2, bold: true };
  if (time >= duration) {
    const text = task.status.replace(/^./, (first) => first.toUpperCase());
    const colour = ENDINGS[task.status] ?? INK.amber;
    return [{ ...title, text, colour }, note(task.reason ?? '', 4)];
  }
  const decision = latestBy(decisions, time);
  if (!decision) return [note('Before the first decision')];
  const { number, summary, reasoning, feedback, endTime } = decision;
  const outcome = time >= endTime && feedback;
  return [
    { ...title, text: `${number}. ${summary}`, colour: INK.text },
    ...(reasoning ? [note(reasoning, 2)] : []),
    ...(outcome
      ? [{ ...note(outcome.message, 2), colour: wentWell(outcome) ? INK.green : INK.amber }]
      : []),
  ];
}

/** The last question with its answer, or the operator's message if that came later. */
export function words({ questions, messages, robot }: Replay, time: number): Caption[] {
  const said = (who: string, text: string, colour: Colour): Caption => ({
    text: `${who}: ${text}`,
    size: 16,
    lines: 3,
    colour,
  });
  const [asked, message] = [latestBy(questions, time), latestBy(messages, time)];
  if (message && message.time > (asked?.endTime ?? -1))
    return [said('Operator', message.text, INK.blue)];
  if (!asked) return [];
  const question = said(robot.name, asked.question, INK.amber);
  if (time < asked.endTime || !asked.answer) return [question];
  return [question, said(asked.answer.author, answerInWords(asked.answer), INK.blue)];
}
