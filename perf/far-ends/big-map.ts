// A simulated robot whose /map is of 4000 × 4000 cells. Each message from the parent publishes it drawn further.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { occupancyGrid, header } from '../../native-bridge/simulator/ros/messages.ts';
import { Graph } from '../../native-bridge/simulator/rosbridge/graph.ts';
import type { Topic } from '../../native-bridge/simulator/rosbridge/topic.ts';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { filledGrid, FREE, OCCUPIED, UNKNOWN } from '../../src-main/geometry/grid.ts';
import { ORIGIN } from '../../src-main/geometry/pose.ts';

const SIDE = 4000;
const ROWS = { first: 3200, more: 20 };

/** Rooms of uneven sizes with the ragged walls, specks and unseen corners of a real scan, which compresses far worse than a drawing. */
function building(): Int8Array {
  let state = 1;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const cells = new Int8Array(SIDE * SIDE).fill(FREE);
  const fill = (x: number, y: number, width: number, height: number, value: number, share = 1) => {
    for (let row = y; row < Math.min(SIDE, y + height); row++) {
      for (let column = x; column < Math.min(SIDE, x + width); column++)
        if (share === 1 || random() < share) cells[row * SIDE + column] = value;
    }
  };
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least));
  for (let y = 0, depth = 160; y < SIDE; y += depth, depth = between(80, 200)) {
    for (let x = 0, width = 160; x < SIDE; x += width, width = between(60, 240)) {
      if (x > 0 && random() < 0.2) fill(x, y, width, depth, UNKNOWN);
      fill(x, y, width - 20, 3, OCCUPIED, 0.8);
      fill(x, y, 3, depth, OCCUPIED, 0.8);
      if (x > 0) fill(x + between(5, 40), y + between(5, 40), 20, 30, OCCUPIED, 0.1);
    }
  }
  return cells;
}

const whole = building();
function drawnTo(rows: number) {
  const grid = filledGrid({ width: SIDE, height: SIDE, resolution: 0.05, origin: ORIGIN }, UNKNOWN);
  grid.cells.set(whole.subarray(0, rows * SIDE));
  return occupancyGrid(header(0, 'map'), grid);
}

let rows = ROWS.first;
let message = drawnTo(rows);
let mapTopic: Topic | undefined;
// eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its own `this`
const addTopic = Graph.prototype.addTopic;
Graph.prototype.addTopic = function (spec) {
  if (spec.name !== '/map') return addTopic.call(this, spec);
  return (mapTopic = addTopic.call(this, { ...spec, read: () => message }));
};

const file = join(process.argv[2]!, 'room.world.yaml');
// prettier-ignore
const walls = [{ through: [[0, 0], [8, 0], [8, 8], [0, 8], [0, 0]] }];
writeFileSync(file, JSON.stringify({ format: 'evolife-world/1', name: 'Room', walls }));
const { world } = await loadWorld(file);
const { url } = await startSimulator({ world, port: 0, cameras: [], declares: false });
process.on('message', () => {
  message = drawnTo((rows = Math.min(SIDE, rows + ROWS.more)));
  mapTopic?.announce(message);
});
console.log(url);
