export const ROBOTS = `
  CREATE TABLE robots (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('R' || number) STORED,
    name TEXT NOT NULL,
    url TEXT NOT NULL,
    corrections TEXT NOT NULL,
    profile TEXT,
    low_battery REAL NOT NULL DEFAULT 15,
    charging_place_id TEXT REFERENCES places (id),
    last_seen TEXT,
    has_goal INTEGER NOT NULL DEFAULT 0,
    stopped INTEGER NOT NULL DEFAULT 0,
    removed INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
`;
