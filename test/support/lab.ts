import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { startSimulator } from '../../native-bridge/simulator/simulator.ts';
import { loadWorld } from '../../native-bridge/simulator/worlds/load.ts';
import { openCore } from '../../src-main/core/core.ts';
import { scratchFolder, whenFinished } from './files.ts';

/** A closed outline, as a world file's wall. */
export const room = (left, bottom, right, top) => ({
  through: [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
    [left, bottom],
  ],
});

/** Two rooms of 6 × 8 m side by side, with the robot in the west one. `fields` adds the ways between. */
export const twoRooms = (fields) => ({
  start: { at: [1.5, 1.5], facing: 0 },
  walls: [
    room(0, 0, 12, 8),
    {
      through: [
        [6, 0],
        [6, 8],
      ],
    },
  ],
  ...fields,
});

export const NORTH_GAP = { from: [6, 6.4], to: [6, 7.4] };
export const SOUTH_GAP = { from: [6, 1], to: [6, 2] };

export async function worldOf(fields, context) {
  const file = join(scratchFolder(context), 'lab.world.yaml');
  writeFileSync(file, JSON.stringify({ format: 'evolife-world/1', name: 'Lab', ...fields }));
  return (await loadWorld(file)).world;
}

/** A Navigator that makes these calls in turn and then finishes. A call may be a function of the observation. */
export function scripted(...calls) {
  const seen = [];
  const decide = async (observation, signal) => {
    seen.push(observation);
    const call = calls.shift() ?? ['stop', { result: 'arrived', summary: 'Done.' }];
    const [tool, input] = typeof call === 'function' ? await call(observation, signal) : call;
    return { tool, input };
  };
  return { name: 'Script', kind: 'model', calls, seen, takeOver: () => ({ decide }) };
}

export async function eventually(ask) {
  // The asking shares a thread with the robot, so a long wait asks less often.
  for (const since = performance.now(); ;) {
    const answer = await ask();
    if (answer) return answer;
    await sleep(performance.now() - since < 500 ? 5 : 25);
  }
}

/** A real core, with a real memory file, joined by real sockets to a simulator in lockstep. */
export async function openLab(
  plan,
  {
    navigator,
    model,
    corrections,
    context,
    through = async (url) => url,
    ...simulatorOptions
  } = {},
) {
  const world = plan.ceilingHeight ? plan : await worldOf(plan, context);
  const dataDirectory = scratchFolder(context);
  const lockstep = !simulatorOptions.speed;
  const simulator = await startSimulator({ world, port: 0, lockstep, ...simulatorOptions });

  const lab = {
    world,
    dataDirectory,
    simulation: simulator.simulation,
    core: openCore({ dataDirectory, navigator, model }),
    robotId: '',
    call: (method, input = {}) => lab.core.call(method, input),
    robot: async () => (await lab.call('robots.list'))[0],
    online: () =>
      eventually(async () =>
        (await lab.call('robots.list')).every(({ link }) => link === 'online'),
      ),
    /** Waits until the first robot's record passes a test, and returns it. */
    robotIs: (test) => eventually(async () => [await lab.robot()].find(test)),
    /** Lets the simulator's time pass, unless it is in lockstep. */
    letPass: (seconds, since = lab.simulation.time) =>
      eventually(() => lab.simulation.time > since + seconds),
    /** The simulator's further robots, each with its `id` and `simulation`. */
    others: [],
    begin: (goal, more = {}) => lab.call('tasks.create', { robotId: lab.robotId, goal, ...more }),
    question: () => eventually(async () => (await lab.call('help.list'))[0]),

    /** Waits until a task is no longer under way, giving its questions these answers in turn. */
    async finish({ id }, answers = []) {
      const asked = [];
      const task = await eventually(async () => {
        for (const request of await lab.call('help.list')) {
          const answer = answers[asked.push(request) - 1];
          expect(answer, `an answer to "${request.question}"`).toBeDefined();
          const reply = typeof answer === 'function' ? await answer(request) : answer;
          await lab.call('help.answer', {
            id: request.id,
            ...(typeof reply === 'string' ? { text: reply } : reply),
          });
        }
        const now = await lab.call('tasks.get', { id });
        return !['queued', 'running', 'waiting'].includes(now.status) && now;
      });
      const steps = await lab.call('tasks.decisions', { id });
      return { ...task, asked, steps, tools: steps.map(({ tool }) => tool) };
    },

    run: async (goal, answers = [], more = {}) => lab.finish(await lab.begin(goal, more), answers),

    /** How far the robot truly is from a spot. */
    awayFrom: ({ x, y }) => Math.hypot(lab.simulation.pose.x - x, lab.simulation.pose.y - y),

    reopen: () => (lab.core = openCore({ dataDirectory, navigator, model })),

    async restart() {
      await lab.core.close();
      lab.reopen();
      await lab.online();
    },
  };
  whenFinished(context, async () => {
    await lab.core.close();
    await simulator.close();
  });
  ({ id: lab.robotId } = await lab.call('robots.add', {
    name: 'Rover',
    url: await through(simulator.url),
    corrections,
  }));
  for (const [i, { url, simulation }] of simulator.robots.slice(1).entries()) {
    lab.others.push({
      ...(await lab.call('robots.add', { name: `Other ${i + 1}`, url })),
      simulation,
    });
  }
  await lab.online();
  return lab;
}
