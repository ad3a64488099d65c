import { DEMO_STORY } from '../../../native-bridge/simulator/demo-story.ts';
import { messageOf } from '../../api/errors.ts';
import type { Model } from '../../api/models.ts';
import { openCore, type Core, type CoreOptions } from '../../core/core.ts';
import { sweepDrafts } from '../../storage/layout.ts';
import { checkMemory } from '../../storage/opening.ts';
import { robotReady } from '../../core/robot-ready.ts';
import { log, openLog } from '../../log/log.ts';
import { keepSecret } from '../../log/redaction.ts';
import { manifest } from '../package-files.ts';
import type { Address } from '../server/address.ts';
import { startServer } from '../server/server.ts';
import type { DataOptions } from './data-directory.ts';
import { DemoLab } from './demo-lab.ts';
import { sayWherePicturesGo } from './picture-notice.ts';
import { tokenFor } from './token.ts';

/** In the order of the demo lab's starts. */
const DEMO_ROBOTS = ['Scout', 'Courier'];

export interface ConsoleOptions extends DataOptions {
  port?: number;
  /** Of the demo's simulator. */
  speed?: number;
  /** For this run, in place of the stored one. */
  model?: Model;
}

/** Takes what undoes a step of the start. They are run in reverse. */
type OnClose = (closer: () => void | Promise<void>) => void;

async function startCore(options: CoreOptions, onClose: OnClose): Promise<Core> {
  const core = openCore({ ...options, upkeep: true });
  onClose(() => core.close());
  // Before any robot has connected, since a queued task starts when its robot does.
  await sayWherePicturesGo(core);
  return core;
}

async function startDemo(options: CoreOptions, speed: number, onClose: OnClose): Promise<Core> {
  // The lab comes first, so that the stored robots are not kept dialling their last run's ports.
  const lab = new DemoLab(DEMO_ROBOTS.length, speed);
  onClose(() => lab.close());
  const urls = await lab.start();
  const core = await startCore({ ...options, demo: { suggestions: DEMO_STORY } }, onClose);
  const attach = (addresses: string[]) =>
    DEMO_ROBOTS.forEach((name, i) => core.attachDemoRobot(name, addresses[i]!));
  attach(urls);
  lab.on('ready', attach);
  await Promise.all(
    DEMO_ROBOTS.map(async (name) => {
      if (await robotReady(core, (robot) => robot.name === name)) return;
      log.warning(`${name}, one of the demo's robots, is not ready yet.`);
    }),
  );
  return core;
}

async function startParts(
  dataDirectory: string,
  { demo, speed = 1, port, model }: ConsoleOptions,
  onClose: OnClose,
): Promise<Address> {
  sweepDrafts(dataDirectory);
  checkMemory(dataDirectory);
  const token = tokenFor(dataDirectory);
  keepSecret(token);
  const core = demo
    ? await startDemo({ dataDirectory, model }, speed, onClose)
    : await startCore({ dataDirectory, model }, onClose);
  const { address, close } = await startServer(core, { port, token });
  onClose(close);
  return address;
}

/** Starts the core and its server, and for a demo the simulated lab, in a directory that we own. */
export async function startConsole(
  dataDirectory: string,
  options: ConsoleOptions,
  onClose: OnClose,
): Promise<Address> {
  onClose(openLog(dataDirectory));
  const { version } = manifest();
  log.event('console.starting', { version, node: process.version, pid: process.pid });
  onClose(() => log.event('console.closed'));
  try {
    const address = await startParts(dataDirectory, options, onClose);
    log.event('console.ready', { port: address.port });
    return address;
  } catch (error) {
    log.event('console.failed', { message: messageOf(error) });
    throw error;
  }
}
