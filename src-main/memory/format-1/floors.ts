export const FLOORS = `
  CREATE TABLE floors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('F' || number) STORED,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    named_by_operator INTEGER NOT NULL,
    persistent_frame TEXT,
    -- Of a storey, in a frame that has several.
    elevation REAL,
    map_version INTEGER NOT NULL DEFAULT 1,
    map_revision INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE maps (
    floor_id TEXT NOT NULL REFERENCES floors (id),
    version INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    lattice TEXT NOT NULL,
    fingerprint TEXT,
    published BLOB,
    known BLOB NOT NULL,
    PRIMARY KEY (floor_id, version)
  ) STRICT;

  CREATE TABLE alignments (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('alignment-' || number) STORED,
    source TEXT NOT NULL,
    is_growing INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    lattice TEXT NOT NULL,
    cells BLOB NOT NULL,
    status TEXT NOT NULL,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    map_version INTEGER,
    transform TEXT NOT NULL,
    agreement REAL NOT NULL,
    reason TEXT NOT NULL,
    is_automatic INTEGER NOT NULL,
    created_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE doors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('door-' || number) STORED,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    from_x REAL NOT NULL, from_y REAL NOT NULL, to_x REAL NOT NULL, to_y REAL NOT NULL,
    name TEXT NOT NULL,
    rmf_name TEXT,
    status TEXT NOT NULL,
    state TEXT NOT NULL,
    seen_at INTEGER NOT NULL
  ) STRICT;

  -- The furniture that robots have seen, as the map is the floor that they have seen.
  CREATE TABLE things (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    kind TEXT NOT NULL,
    x REAL NOT NULL, y REAL NOT NULL,
    sighting TEXT NOT NULL,
    seen_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX things_by_kind ON things (floor_id, kind, x, y);

  CREATE TABLE zones (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('zone-' || number) STORED,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    name TEXT NOT NULL,
    corners TEXT NOT NULL
  ) STRICT;
`;
