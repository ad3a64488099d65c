// Writes the fixture of the present format: node test/storage/make-fixture.ts
// Once a format has been released, its fixture never changes.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { openCore } from '../../src-main/core/core.ts';
import { Memory } from '../../src-main/memory/memory.ts';
import { MIGRATIONS } from '../../src-main/memory/migrations.ts';
import { backupFile, memoryFile } from '../../src-main/storage/layout.ts';
import { everythingIn, richLab } from './rich-memory.ts';

const cleanUps = [];
const lab = await richLab({ onTestFinished: (cleanUp) => cleanUps.unshift(cleanUp) });
const { dataDirectory } = lab;
await lab.begin('north star');
await lab.question();
await lab.core.close();

// These take a paid model, a blocked way and a lift to come about by themselves.
const memory = new Memory(memoryFile(dataDirectory));
const usage = { inputTokens: 1200, cachedTokens: 200, outputTokens: 40, cost: 0.004, seconds: 1.5 };
memory.spending.add('T1', usage);
memory.routes.noteTrouble('F1', { x: 3, y: 3 }, 'blocked');
const spot = { floorId: 'F1', x: 3, y: 3 };
memory.routes.noteHoldup({ taskId: 'T1', ...spot, cause: 'obstacle', detail: 'Blocked.' });
memory.routes.addCrossing({ floorId: 'F1', x: 1, y: 1, yaw: 0 }, { floorId: 'F2', x: 1, y: 1 }, 30);
memory.close();

const core = openCore({ dataDirectory, connect: false });
await core.call('robots.stop', {});
const expected = { madeAt: Date.now(), told: await everythingIn(core) };
const { name } = await core.call('backups.create', {});
await core.close();

const sqlite = new Sqlite(backupFile(dataDirectory, name), { readonly: true });
for (const { name: table, type } of sqlite.pragma('main.table_list')) {
  if (type === 'table' && !sqlite.prepare(`SELECT 1 FROM ${table}`).get())
    console.error(`warning: the fixture has no ${table}. Give it some in rich-memory.ts.`);
}
sqlite.close();

const stem = join(import.meta.dirname, 'fixtures', `format-${MIGRATIONS.length}`);
const packed = (bytes) => gzipSync(bytes, { level: 9 });
writeFileSync(`${stem}.sqlite.gz`, packed(readFileSync(backupFile(dataDirectory, name))));
writeFileSync(`${stem}.json.gz`, packed(JSON.stringify(expected, null, 1)));
for (const cleanUp of cleanUps) await cleanUp();
