import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { dieWithParent } from '../../src-main/hosts/lifetime.ts';

// The simulator, printing its address and then the truth: a line of JSON for each look at the robot.

const LOOK_MS = 40;

dieWithParent();
const { file, ...options } = JSON.parse(process.argv[2]);
const { url, simulation } = await startSimulator({ ...(await loadWorld(file)), ...options });
console.log(url);
setInterval(
  () => console.log(JSON.stringify({ ...simulation.pose, time: simulation.time })),
  LOOK_MS,
);
