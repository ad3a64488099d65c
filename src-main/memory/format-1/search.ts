export const SEARCH = `
  -- Holds words that are already split and folded, so the tokenizer only has to part them at spaces.
  CREATE VIRTUAL TABLE place_words USING fts5 (
    name, aliases, description, objects, dialogue, tags,
    content = '', contentless_delete = 1, tokenize = "ascii tokenchars '.~#'"
  );

  -- The rowid of each place in place_words.
  CREATE TABLE place_entries (number INTEGER PRIMARY KEY, entry INTEGER NOT NULL) STRICT;

  -- Every word that a place has had, to mend typos by.
  CREATE TABLE spellings (word TEXT PRIMARY KEY, backwards TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE INDEX spellings_backwards ON spellings (backwards);
`;
