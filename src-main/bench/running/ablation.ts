import { Database } from '../../memory/database.ts';
import { Memory } from '../../memory/memory.ts';
import { memoryFile } from '../../storage/layout.ts';

const FORGETTING = {
  text: [
    `UPDATE places SET name = id, name_key = lower(id), first_name_key = lower(id),
       description = '', aliases = '[]', objects = '[]'`,
  ],
  photos: ['DELETE FROM place_photos', 'DELETE FROM request_photos'],
  dialogue: ['place_requests', 'request_photos', 'reuses', 'contradictions', 'requests'].map(
    (table) => `DELETE FROM ${table}`,
  ),
  routes: ['floor_crossings', 'route_points', 'route_failures', 'routes'].map(
    (table) => `DELETE FROM ${table}`,
  ),
  map: [
    'UPDATE requests SET door_id = NULL',
    'UPDATE places SET crop = NULL',
    ...['maps', 'doors', 'things'].map((table) => `DELETE FROM ${table}`),
  ],
};

export type MemoryPart = keyof typeof FORGETTING;

/** Takes one part out of a closed memory. It goes past the journal, so it is only for a benchmark's copies. */
export function forget(dataDirectory: string, part: MemoryPart): void {
  const file = memoryFile(dataDirectory);
  const database = new Database(file, () => undefined);
  database.write([], () => FORGETTING[part].forEach((sql) => database.run(sql)));
  const places = database.all<{ id: string }>('SELECT id FROM places');
  database.close();

  // Or a search would still find a place by the words that have gone.
  const memory = new Memory(file);
  memory.together(() => places.forEach(({ id }) => memory.places.reindex(id)));
  memory.close();
}
