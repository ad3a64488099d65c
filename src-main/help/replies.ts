import type { Answer, Candidate, HelpRequest, QuestionKind } from '../api/records.ts';

type Verdicts = [RegExp, boolean][];

/** How an answer opens outranks what it goes on to say: "Yes, not the other one" is a yes. */
const TO_ANY_QUESTION: Verdicts = [
  [
    /^\W*(?:y|yes|yeah|yep|correct|exactly)\b(?!.*\b(?:but|further|keep going)\b)|^(?:是|对)/i,
    true,
  ],
  [/^\W*(?:n|no(?! (?:problem|worries))|nope|wrong|sorry(?!.*\bopened))\b|^(?:不|没|否)/i, false],
  [/\b(?:can(?:t|not)|\w+n['’]t|not|unable)\b/i, false],
];
const ABOUT_THE_WAY: Verdicts = [
  [/\blocked\b|打不开|开不了/i, false],
  [
    /^\W*(?:ok(?:ay)?|sure|done)\W*$|\b(?:opened|unlocked|cleared)\b|(?:is|['’]s) open\b|开了/i,
    true,
  ],
];
const ABOUT_A_PLACE: Verdicts = [
  [
    /^\W*(?:that(?:['’]?s| is) (?:it|right|the one)|you(?:['’]?re| are) (?:there|here)|you (?:have )?arrived)\W*$/i,
    true,
  ],
];

/** Whether a question asks somebody to clear the way, and so says nothing of where the goal is. */
export const isAboutTheWay = (kind: QuestionKind): boolean => kind === 'door' || kind === 'assist';

/** Whether an answer says yes, no or neither. A button's `opened` outranks its words. */
export function verdictOf(
  { text, opened }: Pick<Answer, 'text' | 'opened'>,
  kind: QuestionKind,
): boolean | null {
  if (isAboutTheWay(kind) && opened !== null) return opened;
  const verdicts = [...TO_ANY_QUESTION, ...(isAboutTheWay(kind) ? ABOUT_THE_WAY : ABOUT_A_PLACE)];
  return verdicts.find(([pattern]) => pattern.test(text))?.[1] ?? null;
}

export function answerInWords({ text, point, opened }: Answer): string {
  if (text) return text;
  if (point) return `a point at ${point.x.toFixed(1)}, ${point.y.toFixed(1)}`;
  return opened ? 'the way is clear' : 'the way cannot be cleared';
}

const NO_IDEA =
  /\b(?:(?:do not|don['’]?t) know|no idea|not sure|dunno|explore|look for it)\b|不知道/i;

export const isNoIdea = ({ text, point }: { text: string; point?: Answer['point'] }): boolean =>
  !point && NO_IDEA.test(text);

type Asked = Pick<HelpRequest, 'candidates'>;

const CANDIDATE = /\bC\d+\b/gi;
const candidateCalled = ({ candidates }: Asked, id: string): Candidate | undefined =>
  candidates.find((candidate) => candidate.id === id.toUpperCase());

/** The candidate that an answer names, as it stood on the question's card. */
export const candidateIn = (request: Asked, text: string): Candidate | undefined =>
  candidateCalled(request, text.match(CANDIDATE)?.[0] ?? '');

/** An answer's words with positions for candidates, whose ids mean other spots by the time it is read. */
export const withPositions = (request: Asked, text: string): string =>
  text.replace(CANDIDATE, (id) => {
    const spot = candidateCalled(request, id);
    return spot ? `[the spot at x ${spot.x.toFixed(1)}, y ${spot.y.toFixed(1)}]` : id;
  });
