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

/** A text's words, without case, accents or plural endings. Splits scripts that have no spaces too. */
export function wordsOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .replace(/_/g, ' ');
  return [...segmenter.segment(folded)]
    .filter((part) => part.isWordLike)
    .map((part) => singular(part.segment));
}

const singular = (word: string): string =>
  word
    .replace(/(?<=[a-z]l)ves$/, 'f')
    .replace(/(?<=[a-z]{2})ies$/, 'y')
    .replace(/(?<=ch|sh|ss|x)es$/, '')
    .replace(/(?<=[a-z]{2}[^isu\d])s$/, '');

/** What a goal is about, in its own words: "lift" from "Please go to the lift." */
export function subjectOf(goal: string): string {
  const plain = goal.trim().replace(/\s+/g, ' ');
  return plain.replace(ERRAND, '').replace(ARTICLE, '').replace(COURTESY, '') || plain;
}

/** The words that tell one place from another. */
export function keywordsOf(text: string): string[] {
  const words = wordsOf(subjectOf(text));
  const keywords = words.filter((word) => !GLUE.has(word));
  return keywords.length > 0 ? keywords : words;
}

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
