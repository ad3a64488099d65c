const HIDDEN = '[hidden]';
/** Anything shorter is no secret, and hiding it would garble every line. */
const SHORTEST = 4;
/** Whoever wrote a longer text must not be able to keep the patterns busy. */
const LONGEST_TEXT = 16_000;

/** What is a secret by its shape, whether or not this process has met it. */
const SHAPES: [RegExp, string][] = [
  [/(:\/\/)\S*@/g, `$1${HIDDEN}@`],
  [/(:\/\/[^\s?#]*[?#])[^\s"')]+/g, `$1${HIDDEN}`],
  [/\b(Bearer )[^\s"']+/g, `$1${HIDDEN}`],
  // Pairing codes and phones' tokens, of which only digests are kept.
  [/(?<![\w-])[\w-]{32}(?![\w-])/g, HIDDEN],
];

/** Longest first, so that one which holds another is hidden whole. */
let known: string[] = [];

/** Keeps these out of the log from now on, in each spelling that an error might quote. */
export function keepSecret(...secrets: string[]): void {
  const spellings = secrets
    .filter((secret) => secret.length >= SHORTEST && !known.includes(secret))
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret.toWellFormed()),
    ]);
  if (spellings.length === 0) return;
  known = [...new Set([...known, ...spellings])].sort((a, b) => b.length - a.length);
}

/** For an address whose path is as good as a key, as a webhook's is. */
export function keepAddressSecret(address: string): void {
  const { href, pathname, search, password } = new URL(address);
  keepSecret(address, href, pathname, search, password);
}

export function redact(text: string): string {
  const plain = known.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text);
  // Cut between words, since half an address has lost the shape that gives it away.
  const end = plain.length > LONGEST_TEXT ? plain.lastIndexOf(' ', LONGEST_TEXT) + 1 : undefined;
  const kept = SHAPES.reduce(
    (rest, [shape, mask]) => rest.replace(shape, mask),
    plain.slice(0, end),
  );
  return end === undefined ? kept : `${kept}…`;
}
