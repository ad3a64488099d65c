import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { KEY_VARIABLES } from '../../src-main/navigators/model/keys.ts';
import { startModelServer } from '../support/model-server.ts';
import { startServe, startSim, type Running } from '../support/processes.ts';
import { Screen } from './screen.ts';

const SPEED = '8';
/** The keys of whoever runs the tests stay out of them. */
const NO_KEYS = {
  ...Object.fromEntries(
    Object.values(KEY_VARIABLES)
      .flat()
      .map((variable) => [variable, '']),
  ),
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
};

type ModelServer = Awaited<ReturnType<typeof startModelServer>>;
type Served = Awaited<ReturnType<typeof startServe>>;

/** A real `evolife serve` on data of its own. */
class Lab {
  readonly data = mkdtempSync(join(tmpdir(), 'evolife-'));
  readonly simulators: Running[] = [];
  served!: Served;

  /** A second start takes the first one's port, so that an open page finds it again. */
  async start({ demo, args = [], env = {} }: { demo: boolean; args?: string[]; env?: object }) {
    const port = this.served ? ['--port', new URL(this.served.origin).port] : [];
    const mode = demo ? ['--demo', '--speed', SPEED] : [];
    this.served = await startServe(['--data', this.data, ...mode, ...port, ...args], {
      env: { ...NO_KEYS, ...env },
    });
  }

  call: Served['call'] = (method, input) => this.served.call(method, input);

  /** Starts an `evolife sim`, which ends with the test. */
  async simulate(...args: string[]) {
    const simulator = await startSim(args);
    this.simulators.push(simulator);
    return simulator;
  }

  /** Writes the world file of a floor called Lab, and returns its path. */
  world(plan: object) {
    const file = join(this.data, 'lab.world.yaml');
    writeFileSync(file, JSON.stringify({ format: 'evolife-world/1', name: 'Lab', ...plan }));
    return file;
  }

  /** Adds the robot Ada in a small world, which costs far less than the demo. Returns its id. */
  async addRobot(plan: object, ...args: string[]): Promise<string> {
    const { url } = await this.simulate('--world', this.world(plan), '--speed', SPEED, ...args);
    return (await this.call('robots.add', { name: 'Ada', url })).id;
  }

  /** Adds a robot for each name, two metres apart in one small world. */
  async addRobots(plan: object, names: string[]): Promise<void> {
    const starts = names.map((_, index) => `--start=${2 + 2 * index},2,0`);
    const simulator = await this.simulate('--world', this.world(plan), '--speed', SPEED, ...starts);
    const urls = await simulator.printed('stdout', new RegExp(`(.+\n){${names.length}}`));
    for (const [index, name] of names.entries())
      await this.call('robots.add', { name, url: urls.split('\n')[index] });
  }

  /** Of the first robot, which in the demo is Scout. */
  async pose() {
    const [robot] = await this.call('robots.list', {});
    return robot.pose;
  }

  /** Starts a task with the test as its outside agent. Returns the way to call a tool. */
  async drive(goal: string, robot?: string) {
    const { taskId } = await this.call('agent.start', { goal, robot });
    return async (tool: string, input: object) => {
      const { turn } = await this.call('agent.observe', { taskId });
      return this.call('agent.call', { taskId, turn, tool, input, waitSeconds: 0 });
    };
  }

  async newestTask() {
    const [task] = await this.call('tasks.list', {});
    return task;
  }
}

/** Script errors, breaches of the content security policy, and requests to anywhere but the page's own console. */
function faultsOf(page: Page): string[] {
  const faults: string[] = [];
  let home: string | undefined;
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  page.on('request', (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith('http') && hostname !== (home ??= hostname)) faults.push(request.url());
  });
  return faults;
}

/** Leads to loopback. Unlike 127.0.0.1 it is no secure context, just as a lab's network is not. */
export const PHONE_HOST = 'console.lab.test';

interface Fixtures {
  demo: boolean;
  lab: Lab;
  ui: Screen;
  phone: Screen;
  model: ModelServer;
}

export const test = base.extend<Fixtures>({
  demo: [true, { option: true }],

  async lab({ demo }, use) {
    const lab = new Lab();
    await lab.start({ demo });
    await use(lab);
    await lab.served.kill('SIGTERM');
    await Promise.all(lab.simulators.map((simulator) => simulator.kill()));
    rmSync(lab.data, { recursive: true, force: true });
  },

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern
  async model({}, use) {
    const server = await startModelServer();
    await use(server);
    await server.close();
  },

  async ui({ page, lab }, use) {
    const faults = faultsOf(page);
    await page.goto(lab.served.url);
    await use(new Screen(page));
    expect(faults).toEqual([]);
  },

  /** A browser of its own, on a blank page. */
  async phone({ playwright, launchOptions }, use) {
    const args = [
      ...launchOptions.args,
      `--host-resolver-rules=MAP ${PHONE_HOST} 127.0.0.1`,
      '--no-proxy-server',
    ];
    const browser = await playwright.chromium.launch({ ...launchOptions, args });
    const page = await browser.newPage({
      viewport: { width: 390, height: 760 },
      isMobile: true,
      hasTouch: true,
      // The lab's own certificate, which a phone would have been told to trust.
      ignoreHTTPSErrors: true,
    });
    const faults = faultsOf(page);
    await use(new Screen(page));
    await browser.close();
    expect(faults).toEqual([]);
  },
});

export { expect };
