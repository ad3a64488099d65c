import type { Answer } from '../api/records.ts';

const NO =
  /^\W*(?:no|nope|not|wrong|sorry)\b|\b(?:can(?:['’]?t|not| not)|couldn['’]?t|won['’]?t|unable|locked)\b|^(?:不|没|否)|打不开|开不了/i;
const YES =
  /^\W*(?:y|yes|yeah|yep|correct|exactly|ok(?:ay)?|sure|done)\b|\b(?:that['’]?s (?:it|right|the one)|you['’]?re (?:there|here)|you (?:have )?arrived|opened|unlocked|cleared|(?:is|['’]s) open)\b|^(?:是|对|好)|开了/i;

/** Whether an answer says yes, no or neither. A button's `opened` outranks its words. */
export function verdictOf({ text, opened }: Pick<Answer, 'text' | 'opened'>): boolean | null {
  if (opened !== null) return opened;
  if (NO.test(text)) return false;
  return YES.test(text) ? true : null;
}
