import { DEMO_STORY } from '../../../native-bridge/simulator/demo-story.ts';
import { openCore, type Core, type CoreOptions } from '../../core/core.ts';
import type { Address } from '../server/address.ts';
import { startServer } from '../server/server.ts';
import type { DataOptions } from './data-directory.ts';
import { DemoLab } from './demo-lab.ts';
import { robotReady } from './robot-ready.ts';
import { tokenFor } from './token.ts';

const DEMO_ROBOT = 'Scout';

export interface ConsoleOptions extends DataOptions {
  port?: number;
  /** Of the demo's simulator. */
  speed?: number;
}

/** Takes what undoes a step of the start. They are run in reverse. */
type OnClose = (closer: () => Promise<void>) => void;

function startCore(options: CoreOptions, onClose: OnClose): Core {
  const core = openCore(options);
  onClose(() => core.close());
  return core;
}

async function startDemo(dataDirectory: string, speed: number, onClose: OnClose): Promise<Core> {
  // The lab comes first, so that the stored robot is not kept dialling its last run's port.
  const lab = new DemoLab(speed);
  onClose(() => lab.close());
  const url = await lab.start();
  const core = startCore({ dataDirectory, demo: { suggestions: DEMO_STORY } }, onClose);
  core.attachDemoRobot(DEMO_ROBOT, url);
  lab.on('ready', (moved) => core.attachDemoRobot(DEMO_ROBOT, moved));
  if (!(await robotReady(core, ({ name }) => name === DEMO_ROBOT))) {
    console.error(`${DEMO_ROBOT}, the demo's robot, is not ready yet.`);
  }
  return core;
}

/** Starts the core and its server, and for a demo the simulated lab, in a directory that we own. */
export async function startConsole(
  dataDirectory: string,
  { demo, speed = 1, port }: ConsoleOptions,
  onClose: OnClose,
): Promise<Address> {
  const token = tokenFor(dataDirectory);
  const core = demo
    ? await startDemo(dataDirectory, speed, onClose)
    : startCore({ dataDirectory }, onClose);
  const { address, close } = await startServer(core, { port, token });
  onClose(close);
  return address;
}
