import type { Evidence } from '../referee-link.ts';
import type { Guide } from './guide.ts';
import { legsInWords } from './legs-in-words.ts';

const LEGS_TOLD = 2;

/** Answers from the truth by fixed rules. It goes by a question's kind, and reads none of its words. */
export const scriptedGuide: Guide = {
  async answer({ request: { kind }, referee, successDistance }) {
    const evidence = await referee.evidence();
    const isThere = evidence.distance !== null && evidence.distance < successDistance;
    if (kind === 'door') return DOOR_REPLIES[evidence.door ?? 'none'];
    if (kind === 'assist') return `I cannot help with that. ${wayOn(evidence)}`;
    if (isThere) return 'Yes, you are there.';
    return kind === 'target' ? `No. ${wayOn(evidence)}` : wayOn(evidence);
  },
};

const DOOR_REPLIES = {
  shut: 'I have opened it.',
  locked: 'That door is locked.',
  none: 'Every door near you is open.',
};

function wayOn({ pose, corners, target, goes_on: goesOn }: Evidence): string {
  if (corners.length === 0) return 'I do not know a way from there.';
  const what = target.label ? `The ${target.label} is` : 'It ends';
  const ending = goesOn || corners.length > LEGS_TOLD ? 'Ask again from there.' : `${what} there.`;
  return `${legsInWords(pose, corners.slice(0, LEGS_TOLD))} ${ending}`;
}
