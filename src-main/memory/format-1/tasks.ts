export const TASKS = `
  CREATE TABLE tasks (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('T' || number) STORED,
    robot_id TEXT NOT NULL REFERENCES robots (id),
    first_floor_id TEXT REFERENCES floors (id),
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
  CREATE INDEX stages_by_photo ON stages (photo) WHERE photo IS NOT NULL;
  CREATE INDEX stages_by_goal ON stages (goal COLLATE NOCASE);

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
  CREATE INDEX transcript_photos_by_hash ON transcript_photos (hash);
`;
