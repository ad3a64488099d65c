export const PLACES = `
  -- A photo that a place has ever had is kept, since an undo may bring it back.
  CREATE TABLE photos (hash TEXT PRIMARY KEY, is_kept INTEGER NOT NULL DEFAULT 0, jpeg BLOB NOT NULL) STRICT;

  CREATE TABLE places (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE GENERATED ALWAYS AS ('P' || number) STORED,
    floor_id TEXT NOT NULL REFERENCES floors (id),
    map_version INTEGER NOT NULL,
    x REAL NOT NULL, y REAL NOT NULL, yaw REAL NOT NULL,
    name TEXT NOT NULL,
    description TEXT NOT NULL,
    name_key TEXT NOT NULL,
    first_name_key TEXT NOT NULL,
    aliases TEXT NOT NULL,
    objects TEXT NOT NULL DEFAULT '[]',
    status TEXT NOT NULL DEFAULT 'active',
    retired_reason TEXT,
    merged_into TEXT REFERENCES places (id),
    corrected TEXT NOT NULL,
    flag TEXT,
    expires_at INTEGER,
    reviewed_at INTEGER,
    origin TEXT NOT NULL,
    made_by_task TEXT REFERENCES tasks (id),
    created_at INTEGER NOT NULL,
    seen_at INTEGER,
    visited_at INTEGER,
    crop TEXT
  ) STRICT;
  -- With all that the map and a robot pick places by, so that neither reads those that it leaves out.
  CREATE INDEX places_by_position ON places (floor_id, x, y, status, origin);
  CREATE INDEX places_by_task ON places (made_by_task) WHERE made_by_task IS NOT NULL;
  CREATE INDEX places_by_name ON places (floor_id, name_key);
  CREATE INDEX places_by_first_name ON places (floor_id, first_name_key);

  CREATE TABLE place_photos (
    place_id TEXT NOT NULL REFERENCES places (id),
    position INTEGER NOT NULL,
    camera TEXT NOT NULL,
    hash TEXT NOT NULL REFERENCES photos (hash),
    PRIMARY KEY (place_id, position)
  ) STRICT;
  CREATE INDEX place_photos_by_hash ON place_photos (hash);

  CREATE TABLE place_requests (
    place_id TEXT NOT NULL REFERENCES places (id),
    request_id TEXT NOT NULL REFERENCES requests (id),
    PRIMARY KEY (place_id, request_id)
  ) STRICT;
  CREATE INDEX places_by_request ON place_requests (request_id);
`;
