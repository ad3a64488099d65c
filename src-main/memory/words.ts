const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

/** The opening of a request to go somewhere, which says nothing about where. */
const ERRAND = new RegExp(
  String.raw`^(?:(?:please|now|(?:can|could|would) you),?\s+)*(?:` +
    [
      String.raw`(?:go|come|drive|head|move|navigate|return|walk|get)(?:\s+(?:back|over|straight))?\s+(?:to|into|towards?)\s+`,
      String.raw`(?:bring|carry|deliver|guide|take)\s.+?\sto\s+`,
      String.raw`(?:(?:go\s+(?:and\s+)?)?(?:find|visit)|look\s+for|reach|where(?:\s+is|['’]s))\s+`,
      String.raw`请?(?:前往|回到|找到|去|到|找)`,
    ].join('|') +
    ')?',
  'iu',
);
/** Not a capital A: "A wing" is a name. */
const ARTICLE = /^(?:[Tt]he|THE|an?) /;
const COURTESY = /(?:,?\s(?:please|again|now|and (?:wait|stop|stay)(?: there)?))*[\s.!?。！]*$/iu;

const GLUE = new Set('an at by for in of on the to 的'.split(' '));

const SYNONYMS = [
  ['lift', 'elevator'],
  ['sofa', 'couch'],
  ['television', 'tv'],
  ['fridge', 'refrigerator'],
  ['bookshelf', 'bookcase'],
  ['bin', 'trashcan', 'wastebasket'],
  ['grey', 'gray'],
];

/** Letters whose accent Unicode does not take apart. */
const PLAIN_LETTERS = new Map(
  Object.entries({ ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ', '’': "'" }),
);
const ODD_LETTER = new RegExp(`[${[...PLAIN_LETTERS.keys()].join('')}]`, 'g');

const ODD_PLURALS = new Map(
  Object.entries({
    buses: 'bus',
    children: 'child',
    knives: 'knife',
    mice: 'mouse',
    pcs: 'pc',
    people: 'person',
    tvs: 'tv',
  }),
);

/** A text without case or accents. */
export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(ODD_LETTER, (letter) => PLAIN_LETTERS.get(letter)!);

/** A text's words, without case or accents. Splits scripts that have no spaces too. */
export function spellingsOf(text: string): string[] {
  // The segmenter is slow, and most texts give it nothing to decide.
  if (/^[A-Za-z\d ]*$/.test(text)) return text.toLowerCase().split(' ').filter(Boolean);
  const folded = fold(text).replace(/'s\b/g, '').replace(/_/g, ' ');
  return [...segmenter.segment(folded)]
    .filter((part) => part.isWordLike)
    .map((part) => part.segment);
}

export const singular = (word: string): string =>
  ODD_PLURALS.get(word) ??
  word
    .replace(/(?<=[a-z]l)ves$/, 'f')
    .replace(/(?<=[a-z]{2})ies$/, 'y')
    .replace(/(?<=ch|sh|ss|x)es$/, '')
    .replace(/(?<=[a-z]{2}[^isu\d])s$/, '');

/** The same without plural endings. */
export const wordsOf = (text: string): string[] => spellingsOf(text).map(singular);

/** What a place is looked up by when a robot has a name for it. */
export const nameKeyOf = (name: string): string => wordsOf(name).join(' ') || name;

/** The same for names that differ only in case and white space. */
export const literalOf = (name: string): string =>
  name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** The same for "break room" and "breakroom", but not for "1 2" and "12". */
export const runTogether = (words: readonly string[]): string =>
  singular(words.join(' ').replace(/(?<!\d) | (?!\d)/g, ''));

/** What a goal is about, in its own words: "lift" from "Please go to the lift." */
export function subjectOf(goal: string): string {
  const plain = goal.trim().replace(/\s+/g, ' ');
  return plain.replace(ERRAND, '').replace(ARTICLE, '').replace(COURTESY, '') || plain;
}

/** The words that tell one place from another, as they were spelt. */
export function keySpellingsOf(text: string): string[] {
  const words = spellingsOf(subjectOf(text));
  const keywords = words.filter((word) => !GLUE.has(word));
  return keywords.length > 0 ? keywords : words;
}

export const keywordsOf = (text: string): string[] => keySpellingsOf(text).map(singular);

export const synonymsOf = (word: string): string[] =>
  SYNONYMS.find((group) => group.includes(word)) ?? [word];

export const hasWord = (words: readonly string[], word: string): boolean =>
  synonymsOf(word).some((synonym) => words.includes(synonym));

export function sharesWord(a: string, b: string): boolean {
  const words = keywordsOf(a);
  return keywordsOf(b).some((word) => hasWord(words, word));
}

/** The same for goals that differ only in wording: "Go to the lift", "elevator". */
export const goalKeyOf = (goal: string): string =>
  keywordsOf(goal)
    .map((word) => synonymsOf(word)[0])
    .join(' ');
