import { MOST_WORDS } from './guide.ts';

/** What no person who gives directions would say, whatever a Guide's prompt allows. */
const TELLS: [RegExp, string][] = [
  [
    /[([]\s*[-−]?\d+(?:\.\d+)?\s*[,;]\s*[-−]?\d+|\b[xyz]\s*[=:]?\s*[-−]?\d|\bcoordinates?\b/i,
    'Give no coordinates.',
  ],
  [/\d\.\d+\s*(?:m\b|met(?:re|er))|\d\.\d+\s*,\s*[-−]?\d/i, 'Give whole metres only.'],
  [/\d\s*(?:°|deg)/i, 'Give one of the eight directions, and no angles.'],
  [/\b[a-z]+[_#]\d+\b|\b(?:id|instance|object|piece)\s*[#:]?\s*\d/i, 'Give no ids.'],
];

const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** What is wrong with an answer, in words for its author; null if nothing is. */
export function faultIn(answer: string): string | null {
  if (answer === '') return 'You said nothing.';
  if (wordsOf(answer).length > MOST_WORDS) return `Use at most ${MOST_WORDS} words.`;
  return TELLS.find(([pattern]) => pattern.test(answer))?.[1] ?? null;
}

const sentences = new Intl.Segmenter('en', { granularity: 'sentence' });

/** An answer without the sentences that give too much away, and cut to length. */
export function fitToSay(answer: string): string {
  const kept = [...sentences.segment(answer)]
    .map(({ segment }) => segment)
    .filter((sentence) => !TELLS.some(([pattern]) => pattern.test(sentence)));
  return wordsOf(kept.join(' ')).slice(0, MOST_WORDS).join(' ').slice(0, 1000) || 'I cannot say.';
}
