/**
 * Migration N takes the database from version N - 1 to N. Append only: a released one never changes.
 * AUTOINCREMENT keeps ids from being used twice. Times are milliseconds since 1970.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE floors (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('F' || number) STORED,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    named_by_operator INTEGER NOT NULL,
    persistent_frame TEXT,
    map_version INTEGER NOT NULL DEFAULT 1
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

  CREATE TABLE zones (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('zone-' || number) STORED,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    name TEXT NOT NULL,
    corners TEXT NOT NULL
  ) STRICT;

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

  CREATE TABLE photos (hash TEXT PRIMARY KEY, jpeg BLOB NOT NULL) STRICT;

  CREATE TABLE places (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('P' || number) STORED,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    map_version INTEGER NOT NULL,
    x REAL NOT NULL, y REAL NOT NULL, yaw REAL NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    objects TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'active',
    origin TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    seen_at INTEGER,
    visited_at INTEGER,
    crop TEXT
  ) STRICT;
  CREATE INDEX places_by_position ON places (floor_id, x, y);

  -- Holds words that are already split and folded, so the tokenizer only has to part them at spaces.
  CREATE VIRTUAL TABLE place_words USING fts5 (
    name, description, objects,
    content = '', contentless_delete = 1, tokenize = "ascii tokenchars '.'"
  );

  CREATE TABLE place_photos (
    place_id TEXT NOT NULL REFERENCES places (id),
    position INTEGER NOT NULL,
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    PRIMARY KEY (place_id, position)
  ) STRICT;

  CREATE TABLE tasks (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('T' || number) STORED,
    robot_id TEXT NOT NULL REFERENCES robots (id),
    floor_id TEXT REFERENCES floors (id),
    place_id TEXT REFERENCES places (id),
    status TEXT NOT NULL,
    reason TEXT,
    navigator TEXT NOT NULL,
    navigator_kind TEXT NOT NULL,
    limits TEXT NOT NULL,
    progress TEXT NOT NULL DEFAULT '{}',
    created_at INTEGER NOT NULL,
    ended_at INTEGER
  ) STRICT;
  CREATE INDEX unfinished_tasks ON tasks (robot_id) WHERE ended_at IS NULL;

  CREATE TABLE stages (
    task_id TEXT NOT NULL REFERENCES tasks (id),
    position INTEGER NOT NULL,
    goal TEXT NOT NULL,
    photo TEXT REFERENCES photos (hash),
    status TEXT NOT NULL DEFAULT 'pending',
    PRIMARY KEY (task_id, position)
  ) STRICT;

  CREATE TABLE messages (
    task_id TEXT NOT NULL REFERENCES tasks (id),
    text TEXT NOT NULL,
    after_decision INTEGER NOT NULL,
    sent_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX messages_by_task ON messages (task_id);

  CREATE TABLE model_calls (
    task_id TEXT REFERENCES tasks (id),
    called_at INTEGER NOT NULL,
    input_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost REAL,
    seconds REAL NOT NULL
  ) STRICT;
  CREATE INDEX model_calls_by_task ON model_calls (task_id);
  CREATE INDEX model_calls_by_time ON model_calls (called_at);

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE decisions (
    task_id TEXT NOT NULL REFERENCES tasks (id),
    number INTEGER NOT NULL,
    tool TEXT NOT NULL,
    input TEXT NOT NULL,
    summary TEXT NOT NULL,
    reasoning TEXT,
    feedback TEXT,
    x REAL NOT NULL, y REAL NOT NULL, yaw REAL NOT NULL,
    started_at INTEGER NOT NULL,
    PRIMARY KEY (task_id, number)
  ) STRICT;

  CREATE TABLE transcripts (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('transcript-' || number) STORED,
    task_id TEXT NOT NULL,
    decision INTEGER NOT NULL,
    instructions TEXT NOT NULL,
    saw TEXT NOT NULL,
    said TEXT NOT NULL,
    usage TEXT NOT NULL,
    UNIQUE (task_id, decision),
    FOREIGN KEY (task_id, decision) REFERENCES decisions (task_id, number)
  ) STRICT;

  CREATE TABLE transcript_photos (
    transcript_id TEXT NOT NULL REFERENCES transcripts (id),
    position INTEGER NOT NULL,
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    PRIMARY KEY (transcript_id, position)
  ) STRICT;

  CREATE TABLE requests (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('Q' || number) STORED,
    task_id TEXT NOT NULL,
    decision INTEGER NOT NULL,
    stage INTEGER NOT NULL,
    kind TEXT NOT NULL,
    question TEXT NOT NULL,
    status TEXT NOT NULL,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    x REAL NOT NULL, y REAL NOT NULL, yaw REAL NOT NULL,
    candidates TEXT NOT NULL,
    door_id TEXT REFERENCES doors (id),
    also_waiting TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    answer TEXT,
    FOREIGN KEY (task_id, decision) REFERENCES decisions (task_id, number)
  ) STRICT;
  CREATE INDEX requests_by_task ON requests (task_id, decision);
  CREATE INDEX requests_by_status ON requests (status);

  CREATE TABLE request_photos (
    request_id TEXT NOT NULL REFERENCES requests (id),
    position INTEGER NOT NULL,
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    PRIMARY KEY (request_id, position)
  ) STRICT;

  CREATE TABLE place_requests (
    place_id TEXT NOT NULL REFERENCES places (id),
    request_id TEXT NOT NULL REFERENCES requests (id),
    PRIMARY KEY (place_id, request_id)
  ) STRICT;
  CREATE INDEX places_by_request ON place_requests (request_id);

  CREATE TABLE routes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('route-' || number) STORED,
    task_id TEXT NOT NULL REFERENCES tasks (id),
    metres REAL NOT NULL,
    seconds REAL NOT NULL,
    arrived INTEGER NOT NULL,
    driven_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE route_points (
    route_id TEXT NOT NULL REFERENCES routes (id),
    position INTEGER NOT NULL,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL,
    is_end INTEGER NOT NULL,
    PRIMARY KEY (route_id, position)
  ) STRICT;
  CREATE INDEX route_ends ON route_points (floor_id, x, y) WHERE is_end;
  `,
];
