// Simulated robots in the warehouse of ../fleet.ts: WORLD FIRST_AISLE COUNT.
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { AISLE } from '../fleet.ts';

const [file = '', first, count] = process.argv.slice(2);
const [own, ...others] = Array.from({ length: Number(count) }, (_, index) => ({
  start: { x: 2 + (index % 8), y: (Number(first) + index + 0.6) * AISLE.width, yaw: 0 },
}));
const { world } = await loadWorld(file);
const { robots } = await startSimulator({ world, port: 0, ...own, others });
console.log(robots.map(({ url }) => url).join('\n'));
