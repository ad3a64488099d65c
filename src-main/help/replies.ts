import type { Answer } from '../api/records.ts';

/** How an answer opens outranks what it goes on to say: "Yes, not the other one" is a yes. */
const VERDICTS: [RegExp, boolean][] = [
  [/^\W*(?:y|yes|yeah|yep|correct|exactly)\b|^(?:是|对)/i, true],
  [/^\W*(?:n|no|nope|wrong|sorry)\b|^(?:不|没|否)/i, false],
  [/\b(?:can(?:t|not)|\w+n['’]t|not|unable|locked)\b|打不开|开不了/i, false],
  [
    /^\W*(?:ok(?:ay)?|sure|done)\W*$|\b(?:opened|unlocked|cleared)\b|(?:is|['’]s) open\b|开了/i,
    true,
  ],
  [
    /\b(?:that['’]?s (?:it|right|the one)|you['’]?re (?:there|here)|you (?:have )?arrived)\b/i,
    true,
  ],
];

/** Whether an answer says yes, no or neither. A button's `opened` outranks its words. */
export const verdictOf = ({ text, opened }: Pick<Answer, 'text' | 'opened'>): boolean | null =>
  opened ?? VERDICTS.find(([pattern]) => pattern.test(text))?.[1] ?? null;
