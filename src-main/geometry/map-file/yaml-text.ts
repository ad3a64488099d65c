import { Composer, Lexer, LineCounter, Parser, visit, type CST, type Document } from 'yaml';

const MAX_NESTING = 100;
/** Values, punctuation and gaps. The parser holds some hundreds of bytes for each. */
const MAX_TOKENS = 600_000;
/** The parser searches the whole file for each. */
const MAX_ALIASES = 1000;

/** The text may well be YAML, but passes a limit. The message follows the file's name. */
export class TooInvolved extends Error {}

/** Checks as it goes, so that a file is refused before it has cost seconds or gigabytes. */
function* boundedTokens(text: string, lines: LineCounter): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  let [tokens, aliases] = [0, 0];
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_NESTING)
      throw new TooInvolved(`nests more than ${MAX_NESTING} deep`);
    if (++tokens > MAX_TOKENS)
      throw new TooInvolved(`has more than ${MAX_TOKENS} values, marks and gaps`);
    if (lexeme.startsWith('*') && ++aliases > MAX_ALIASES)
      throw new TooInvolved(`has more than ${MAX_ALIASES} aliases`);
  }
  yield* parser.end();
}

function refuseRepeatedKeys(document: Document): void {
  visit(document, {
    Map(_, { items }) {
      const keys = new Set<string>();
      for (const key of items.map((item) => String(item.key))) {
        if (keys.has(key)) throw new Error(`${key} is given twice`);
        keys.add(key);
      }
    },
  });
}

/** One YAML or JSON document. The parser's own excerpts and search for repeated keys take quadratic time. */
export function parseYaml(text: string): unknown {
  const lines = new LineCounter();
  const composer = new Composer({ logLevel: 'error', merge: true, uniqueKeys: false });
  const [document, another] = composer.compose(boundedTokens(text, lines), true, text.length);
  const [error] = document!.errors;
  if (error) {
    const { line, col } = lines.linePos(error.pos[0]);
    throw new Error(`${error.message.slice(0, 100)} at line ${line}, column ${col}`);
  }
  if (another)
    throw new Error(`a second document begins at line ${lines.linePos(another.range[0]).line}`);
  refuseRepeatedKeys(document!);
  return document!.toJS();
}
