export const ROUTES = `
  CREATE TABLE routes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('route-' || number) STORED,
    task_id TEXT REFERENCES tasks (id),
    metres REAL NOT NULL,
    seconds REAL NOT NULL,
    arrived INTEGER NOT NULL,
    failure TEXT,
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

  CREATE TABLE route_failures (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    x REAL NOT NULL, y REAL NOT NULL,
    cause TEXT NOT NULL,
    failed_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX route_failures_by_time ON route_failures (floor_id, failed_at);

  -- For people to look back on. Unlike route_failures, which steer robots, these are never forgotten.
  CREATE TABLE holdups (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    task_id TEXT NOT NULL REFERENCES tasks (id),
    floor_id TEXT NOT NULL REFERENCES floors (id),
    x REAL NOT NULL, y REAL NOT NULL,
    cause TEXT NOT NULL,
    detail TEXT NOT NULL,
    held_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX holdups_by_task ON holdups (task_id);
  CREATE INDEX holdups_by_time ON holdups (held_at);

  CREATE TABLE floor_crossings (
    route_id TEXT PRIMARY KEY REFERENCES routes (id),
    from_floor_id TEXT NOT NULL REFERENCES floors (id),
    to_floor_id TEXT NOT NULL REFERENCES floors (id),
    x REAL NOT NULL, y REAL NOT NULL, yaw REAL NOT NULL
  ) STRICT;
`;
