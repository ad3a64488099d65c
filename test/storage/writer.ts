// Writes places with photos until it is killed or refused, and prints each once it has been acknowledged.
import { randomBytes, randomInt } from 'node:crypto';
import { writeSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { Memory } from '../../src-main/memory/memory.ts';

const [path, round] = process.argv.slice(2);
flushCompileCache();
writeSync(1, 'opening\n');
const memory = new Memory(path);
const floorId = memory.floors.ensure('Ground').id;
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
  const { result } = memory.journal.record('Writer', name, () =>
    memory.places.create(place, { photos, objects: [], requestIds: [], crop: null }),
  );
  writeSync(1, `${result.id} ${name} ${result.photos[0].hash}\n`);
}
