export const STALENESS = `
  CREATE TABLE place_surveys (place_id TEXT PRIMARY KEY REFERENCES places (id), surveys TEXT NOT NULL) STRICT;
  CREATE TABLE place_uses (place_id TEXT PRIMARY KEY REFERENCES places (id), uses INTEGER NOT NULL) STRICT;

  -- One row for each task that came by. x and y are where the place was at the time.
  CREATE TABLE place_evidence (
    place_id TEXT NOT NULL REFERENCES places (id),
    task_id TEXT NOT NULL,
    robot_id TEXT NOT NULL,
    x REAL NOT NULL, y REAL NOT NULL,
    finding TEXT NOT NULL,
    is_visit INTEGER NOT NULL,
    detail TEXT NOT NULL,
    elsewhere TEXT,
    found_at INTEGER NOT NULL,
    PRIMARY KEY (place_id, task_id)
  ) STRICT;

  -- What the evidence comes to, so that listing places weighs none of it.
  CREATE TABLE place_beliefs (
    place_id TEXT PRIMARY KEY REFERENCES places (id),
    confidence REAL NOT NULL,
    held_at INTEGER NOT NULL,
    doubt TEXT
  ) STRICT;
  CREATE INDEX doubted_places ON place_beliefs (place_id) WHERE doubt IS NOT NULL;
  CREATE INDEX flagged_places ON places (id) WHERE flag IS NOT NULL;
  CREATE INDEX expiring_places ON places (expires_at) WHERE expires_at IS NOT NULL;
  CREATE INDEX merged_places ON places (merged_into) WHERE merged_into IS NOT NULL;

  -- A place as a robot last saw it, while there was reason to doubt it.
  CREATE TABLE reviews (
    place_id TEXT PRIMARY KEY REFERENCES places (id),
    survey TEXT NOT NULL,
    objects TEXT NOT NULL,
    seen_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE review_photos (
    review_id TEXT NOT NULL REFERENCES reviews (place_id),
    position INTEGER NOT NULL,
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    PRIMARY KEY (review_id, position)
  ) STRICT;
  CREATE INDEX review_photos_by_hash ON review_photos (hash);

  -- The tasks that only go and look.
  CREATE TABLE checks (task_id TEXT PRIMARY KEY REFERENCES tasks (id) ON DELETE CASCADE) STRICT;
`;
