export const RECORDINGS = `
  CREATE TABLE recording_poses (
    number INTEGER PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks (id),
    floor_id TEXT NOT NULL REFERENCES floors (id),
    x REAL NOT NULL, y REAL NOT NULL, yaw REAL NOT NULL,
    -- Of motion since the pose before, by the robot's clock. Null where a task starts, resumes or reaches a floor.
    seconds REAL,
    noted_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX recording_poses_by_task ON recording_poses (task_id);

  CREATE TABLE recording_photos (
    number INTEGER PRIMARY KEY,
    task_id TEXT NOT NULL REFERENCES tasks (id),
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    x REAL NOT NULL, y REAL NOT NULL,
    taken_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX recording_photos_by_task ON recording_photos (task_id);
  CREATE INDEX recording_photos_by_hash ON recording_photos (hash);
`;
