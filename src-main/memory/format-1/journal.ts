export const JOURNAL = `
  CREATE TABLE journal (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('change-' || number) STORED,
    made_at INTEGER NOT NULL,
    author TEXT NOT NULL,
    summary TEXT NOT NULL,
    is_final INTEGER NOT NULL,
    undoes TEXT REFERENCES journal (id),
    undone_by TEXT REFERENCES journal (id)
  ) STRICT;

  -- Only the fields that a change altered, as JSON.
  CREATE TABLE journal_items (
    change_id TEXT NOT NULL REFERENCES journal (id),
    kind TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    PRIMARY KEY (change_id, kind, subject_id)
  ) STRICT;
  CREATE INDEX journal_by_subject ON journal_items (subject_id);
`;
