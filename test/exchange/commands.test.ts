import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readMapFile } from '../../src-main/geometry/map-file/read-map.ts';
import { writeMap } from '../../src-main/geometry/map-file/write-map.ts';
import { expectRefusal, roomMap } from '../hosts/helpers.ts';
import { scratchFolder } from '../support/files.ts';
import { evolife } from '../support/processes.ts';

function inScratch() {
  const cwd = scratchFolder();
  const run = (...args) => evolife(args, { cwd, env: { EVOLIFE_DATA: join(cwd, 'data') } });
  return { cwd, run, json: async (...args) => JSON.parse((await run(...args, '--json')).stdout) };
}

test.each([[[0, 100, -1, -1, 0, 0]], [[0, 100, -1, 1, 50, 99]]])(
  'a turned map with the cells %j is read back as it was',
  async (cells) => {
    const folder = scratchFolder();
    const origin = { x: -1.5, y: 1e-7, yaw: 0.5 };
    const grid = { width: 3, height: 2, resolution: 0.05, origin, cells: Int8Array.from(cells) };
    const { yaml, pgm, warnings } = await writeMap(grid, 'level: #3.pgm');
    writeFileSync(join(folder, 'map.yaml'), yaml);
    writeFileSync(join(folder, 'level: #3.pgm'), pgm);
    expect((await readMapFile(join(folder, 'map.yaml'))).grid).toEqual(grid);
    expect(warnings).toEqual([expect.stringContaining('yaw')]);
  },
);

test('a map is imported, exported and recognised', { tags: ['long'] }, async () => {
  const { run, json } = inScratch();
  const file = roomMap();
  expect(await json('map', 'match', file)).toMatchObject({ floor: null, transform: null });
  await run('map', 'import', file, '--floor', 'Sixth');
  await run('map', 'export', 'out.yaml', '--floor', 'Sixth');
  expect(await json('map', 'match', 'out.yaml')).toMatchObject({
    floor: 'Sixth',
    transform: [0, 0, 0],
  });
  expect((await run('map', 'import', 'out.yaml', '--floor', 'Sixth')).stdout).toMatch('already');
});

test('places are imported, found, exported and undone', async () => {
  const { cwd, run, json } = inScratch();
  const text = 'name,x,y\nCafé,1,2\n';
  writeFileSync(join(cwd, 'latin.csv'), text, 'latin1');
  writeFileSync(join(cwd, 'in.csv'), text);
  expectRefusal(await run('places', 'import', 'latin.csv', '--floor', 'Sixth'), 'not UTF-8');
  const { changeId } = await json('places', 'import', 'in.csv', '--floor', 'Sixth');
  expect(await json('places', 'search', 'cafes')).toMatchObject([{ name: 'Café', floor: 'Sixth' }]);
  await run('places', 'export', 'out.json');
  expect(JSON.parse(readFileSync(join(cwd, 'out.json'), 'utf8'))).toMatchObject([{ x: 1, y: 2 }]);
  await run('journal', 'undo', changeId);
  expect((await run('journal')).stdout).toMatch('Imported 1 place from in.csv (undone)');
});
