import type { Photo, Place } from '../api/records.ts';
import type { Database } from './database.ts';
import { inSlices } from './pace.ts';
import { confidenceNow } from './staleness/belief.ts';

type Lists = 'aliases' | 'objects' | 'photos';
type Row = Omit<Place, Lists> & Record<Lists, string> & { heldAt: number };

const EXPIRED = 'The answer that it came of was only good for a time, and has run out.';

const COLUMNS = `places.id, places.name, aliases, description, floors.name AS floor, x, y, yaw, status,
  retired_reason AS retiredReason, merged_into AS mergedInto, origin, objects,
  created_at AS createdAt, seen_at AS seenAt, visited_at AS visitedAt,
  expires_at AS expiresAt, reviewed_at AS reviewedAt,
  iif(EXISTS (SELECT 1 FROM place_photos WHERE place_id = places.id),
    (SELECT json_group_array(json_object('hash', hash, 'camera', camera) ORDER BY position)
     FROM place_photos WHERE place_id = places.id), '[]') AS photos,
  coalesce(confidence, 1) AS confidence, coalesce(flag, doubt) AS doubt,
  coalesce(held_at, reviewed_at, created_at) AS heldAt`;

/** Most are empty, and a search may return tens of thousands. */
const listIn = <Item>(json: string): Item[] => (json === '[]' ? [] : (JSON.parse(json) as Item[]));

/** Whole places by their numbers, in that order and in one query. */
export function readPlaces(database: Database, numbers: readonly number[]): Place[] {
  const now = Date.now();
  return database
    .all<Row>(
      `SELECT ${COLUMNS} FROM json_each(?) CROSS JOIN places ON places.number = value
       CROSS JOIN floors ON floors.id = floor_id LEFT JOIN place_beliefs ON place_id = places.id`,
      JSON.stringify(numbers),
    )
    .map((row) => ({
      id: row.id,
      name: row.name,
      aliases: listIn<string>(row.aliases),
      description: row.description,
      floor: row.floor,
      x: row.x,
      y: row.y,
      yaw: row.yaw,
      status: row.status,
      retiredReason: row.retiredReason,
      mergedInto: row.mergedInto,
      origin: row.origin,
      objects: listIn<string>(row.objects),
      createdAt: row.createdAt,
      seenAt: row.seenAt,
      visitedAt: row.visitedAt,
      expiresAt: row.expiresAt,
      reviewedAt: row.reviewedAt,
      photos: listIn<Photo>(row.photos),
      confidence: confidenceNow(row),
      doubt: row.doubt ?? ((row.expiresAt ?? Infinity) <= now ? EXPIRED : null),
    }));
}

/** The same for any number of them, without holding up the console. */
export async function readManyPlaces(
  database: Database,
  numbers: readonly number[],
): Promise<Place[]> {
  const places: Place[] = [];
  await inSlices(numbers, (slice) => places.push(...readPlaces(database, slice)));
  return places;
}
