export const SEARCH = `
  -- Holds words that are already split and folded, so the tokenizer only has to part them at spaces.
  CREATE VIRTUAL TABLE place_words USING fts5 (
    name, description, objects,
    content = '', contentless_delete = 1, tokenize = "ascii tokenchars '.'"
  );
`;
