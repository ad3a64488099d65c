import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fillDisk } from '../support/disk.ts';
import { COMPILED, startServe } from '../support/processes.ts';
import { faultyLink } from '../support/proxy.ts';
import { Tabs } from './tabs.ts';
import { Truth } from './truth.ts';

const SPEED = 2;
const WORLD = {
  format: 'evolife-world/1',
  name: 'Lab',
  start: { at: [1.5, 1.5], facing: 0 },
  walls: [
    {
      through: [
        [0, 0],
        [7, 0],
        [7, 4],
        [0, 4],
        [0, 0],
      ],
    },
  ],
};

/** Does the harm, and returns what undoes it. */
type Fault = () => Promise<() => unknown>;

/** Fails only once the others have settled, so that none starts after the stage has been cleared. */
export const all = (work: unknown[]) => Promise.allSettled(work).then(() => Promise.all(work));

/** One of our scripts, which prints its address first. It keeps its port when it is started again. */
function script(file: string, options: () => object, onLine?: (line: string) => void) {
  const part = {
    child: null,
    url: '',
    async start() {
      const port = part.url ? Number(new URL(part.url).port) : 0;
      part.child = fork(join(import.meta.dirname, file), [JSON.stringify({ ...options(), port })], {
        execArgv: [],
        env: { ...process.env, ...COMPILED },
        stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
      });
      const ended = once(part.child, 'close');
      part.kill = () => (part.child.kill('SIGKILL'), ended);
      const lines = createInterface(part.child.stdout);
      lines.on('line', (line) => line.endsWith('}') && onLine?.(line));
      const died = ended.then(() => Promise.reject(new Error(`${file} did not start.`)));
      [part.url] = await Promise.race([once(lines, 'line'), died]);
    },
    kill: async () => {},
  };
  return part;
}

const killing =
  (part): Fault =>
  async () => {
    await part.kill();
    return () => part.start();
  };

const freezing =
  (part): Fault =>
  async () => {
    part.child.kill('SIGSTOP');
    return () => part.child.kill('SIGCONT');
  };

/** Everything that the soak runs, and each way in which it can fail. */
export function stageIn(folder: string, robot: string) {
  const data = join(folder, 'data');
  const file = join(folder, 'lab.world.yaml');
  writeFileSync(file, JSON.stringify(WORLD));
  const closers = [];
  const truth = new Truth(robot);
  const link = faultyLink({ onTestFinished: (closer) => closers.push(closer) });
  const tabs = new Tabs();
  const model = script('model-process.ts', () => ({}));
  const cameras = robot === 'base' ? [] : ['front'];
  const simulator = script(
    'simulator-process.ts',
    () => ({ file, robot, speed: SPEED, cameras, start: truth.pose }),
    (line) => truth.see(JSON.parse(line)),
  );

  let served;
  const server = {
    get child() {
      return served.child;
    },
    /** Set if it ends without having been killed. */
    crash: null,
    async start() {
      const port = served ? new URL(served.origin).port : '0';
      const flags = ['--model', 'openai-compatible:soak', '--model-url', model.url];
      served = await startServe(['--data', data, '--port', port, ...flags], {
        env: { OPENAI_COMPATIBLE_API_KEY: 'soak-key' },
      });
      void served.ended.then(
        ({ signal, stderr }) => signal === 'SIGKILL' || (server.crash = stderr),
      );
    },
    async kill() {
      await served?.kill();
      truth.forbid('the console was killed');
    },
  };

  const faults: Record<string, Fault> = {
    'kill simulator': killing(simulator),
    'freeze simulator': freezing(simulator),
    'kill link': async () => (link.cut(), link.mend),
    'freeze link': async () => (link.freeze(), link.mend),
    'kill model': killing(model),
    'freeze model': freezing(model),
    'kill tab': () => tabs.kill(),
    'freeze tab': () => tabs.freeze(),
    'kill console': killing(server),
    'freeze console': freezing(server),
    'fill disk': async () => fillDisk(server.child.pid),
  };

  return {
    ...{ data, truth, link, tabs, model, simulator, server, faults },
    call: (method, input = {}) => served.call(method, input),
    async open() {
      await all([simulator.start(), model.start().then(server.start)]);
      await served.call('robots.add', { name: 'Ada', url: await link.to(simulator.url) });
      await tabs.open(served.url);
    },
    async close() {
      await Promise.all([simulator, model, server].map((part) => part.kill()));
      await Promise.all([tabs.close(), ...closers.map((closer) => closer())]);
    },
  };
}
