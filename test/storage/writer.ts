// Writes places with photos until it is killed or refused, and prints each once it has been acknowledged.
import { randomBytes, randomInt } from 'node:crypto';
import { writeSync } from 'node:fs';
import { Database } from '../../src-main/memory/database.ts';
import { Floors } from '../../src-main/memory/floors.ts';
import { Journal } from '../../src-main/memory/journal.ts';
import { Photos } from '../../src-main/memory/photos.ts';
import { Places } from '../../src-main/memory/places.ts';
import { PlaceSearch } from '../../src-main/memory/search/search.ts';
import { Beliefs } from '../../src-main/memory/staleness/beliefs.ts';
import { Surveys } from '../../src-main/memory/staleness/surveys.ts';

const [path, round] = process.argv.slice(2);
writeSync(1, 'opening\n');
// Only the stores that it needs: the rest would load zod, at every start.
const database = new Database(path, () => undefined);
const journal = new Journal(database);
const places = new Places(database, {
  journal,
  photos: new Photos(database),
  search: new PlaceSearch(database),
  surveys: new Surveys(database),
  beliefs: new Beliefs(database),
});
const floorId = new Floors(database, journal).ensure('Ground').id;
for (let i = 0; ; i++) {
  const name = `round${round}place${i}`;
  const place = {
    floorId,
    pose: { x: i, y: 0, yaw: 0 },
    name,
    description: '',
    origin: 'operator',
  };
  const photos = [{ camera: 'front', jpeg: randomBytes(randomInt(100, 20_000)) }];
  const { result } = journal.record('Writer', name, () =>
    places.create(place, { photos, objects: [], requestIds: [], crop: null }),
  );
  writeSync(1, `${result.id} ${name} ${result.photos[0].hash}\n`);
}
