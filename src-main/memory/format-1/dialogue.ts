export const DIALOGUE = `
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
    goal_key TEXT,
    asked_at INTEGER NOT NULL,
    answer TEXT,
    expires_at INTEGER,
    retraction TEXT,
    FOREIGN KEY (task_id, decision) REFERENCES decisions (task_id, number)
  ) STRICT;
  CREATE INDEX requests_by_task ON requests (task_id, decision);
  CREATE INDEX unanswered_requests ON requests (status) WHERE status IN ('open', 'interrupted');
  CREATE INDEX requests_by_goal ON requests (floor_id, goal_key);
  CREATE INDEX requests_by_position ON requests (floor_id, x, y);

  CREATE TABLE reuses (
    request_id TEXT NOT NULL REFERENCES requests (id),
    task_id TEXT NOT NULL REFERENCES tasks (id),
    how TEXT NOT NULL,
    used_at INTEGER NOT NULL,
    PRIMARY KEY (request_id, task_id, how)
  ) STRICT;

  CREATE TABLE contradictions (
    earlier_id TEXT NOT NULL REFERENCES requests (id),
    later_id TEXT NOT NULL REFERENCES requests (id),
    is_dismissed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (earlier_id, later_id)
  ) STRICT;
  CREATE INDEX contradictions_by_later ON contradictions (later_id);

  CREATE TABLE request_photos (
    request_id TEXT NOT NULL REFERENCES requests (id),
    position INTEGER NOT NULL,
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    PRIMARY KEY (request_id, position)
  ) STRICT;
  CREATE INDEX request_photos_by_hash ON request_photos (hash);

  CREATE TABLE request_sights (
    request_id TEXT NOT NULL REFERENCES requests (id),
    camera TEXT NOT NULL,
    viewpoint TEXT NOT NULL,
    floor_height REAL NOT NULL,
    depth BLOB,
    PRIMARY KEY (request_id, camera)
  ) STRICT;
  CREATE TRIGGER settled_request AFTER UPDATE OF status ON requests
  WHEN new.status IN ('answered', 'withdrawn') BEGIN
    DELETE FROM request_sights WHERE request_id = new.id;
  END;
`;
