import sharp from 'sharp';
import { openCore } from '../../src-main/core/core.ts';
import type { Choice, Navigator } from '../../src-main/harness/navigator.ts';
import type { Observation } from '../../src-main/harness/observation.ts';
import { DecisionLog } from '../../src-main/memory/decision-log.ts';
import { describeObservation } from '../../src-main/navigators/briefing.ts';
import { JPEG } from '../../src-main/perception/drawing/canvas.ts';
import { median, type Row } from '../figure.ts';
import { addRobots, scratchFolder, simulate, until } from '../stage.ts';

const DECISIONS = { toWarmUp: 6, timed: 24 };

/** Of every thread of this process, so that the simulator's rendering is left out and sharp's work is not. */
function cpuMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Explores, so that each decision has new floor to map. */
function nextMove({ candidates, history }: Observation): Choice {
  const near = candidates.filter(({ distance }) => distance < 4);
  const best =
    near.find(({ state }) => state === 'unexplored') ?? near[history.length % near.length];
  return best
    ? { tool: 'navigate_waypoint', input: { candidate: best.id } }
    : { tool: 'move', input: { direction: 'left' } };
}

async function cpuToEncode(views: Buffer[]): Promise<number> {
  const decoded = await Promise.all(
    views.map((jpeg) => sharp(jpeg).raw().toBuffer({ resolveWithObject: true })),
  );
  const began = cpuMilliseconds();
  await Promise.all(
    decoded.map(({ data, info }) => sharp(data, { raw: info }).jpeg(JPEG).toBuffer()),
  );
  return cpuMilliseconds() - began;
}

export const measure: Row = async () => {
  // A decision's work begins when the last one's tool has finished.
  let began = cpuMilliseconds();
  // eslint-disable-next-line @typescript-eslint/unbound-method -- it is called with its own `this`
  const conclude = DecisionLog.prototype.conclude;
  DecisionLog.prototype.conclude = function (...args) {
    began = cpuMilliseconds();
    conclude.apply(this, args);
  };

  const [ours, encoding]: [number[], number[]] = [[], []];
  async function decide(observation: Observation): Promise<Choice> {
    const pictures = await observation.pictures();
    describeObservation(observation);
    const spent = cpuMilliseconds() - began;
    const views = pictures.filter(
      ({ kind, width, height }) => kind === 'view' && width === 640 && height === 480,
    );
    if (views.length !== 4) throw new Error('The robot did not give four views of 640 × 480.');
    const baseline = await cpuToEncode(views.map(({ jpeg }) => jpeg));
    if (observation.history.length >= DECISIONS.toWarmUp) {
      ours.push(spent);
      encoding.push(baseline);
    }
    return nextMove(observation);
  }
  const navigator: Navigator = { name: 'Stopwatch', kind: 'model', takeOver: () => ({ decide }) };

  const { urls } = await simulate(1, ['--lockstep']);
  const { call } = openCore({ dataDirectory: scratchFolder(), navigator });
  const [robotId = ''] = await addRobots({ call }, urls);
  for (let number = 0; number < 200; number++) {
    const spot = { x: 2 + (number % 20) * 1.7, y: 2 + Math.floor(number / 20) * 1.5 };
    await call('places.create', { name: `Room ${600 + number}`, floor: 'Demo lab', ...spot });
  }
  const limits = { decisions: DECISIONS.toWarmUp + DECISIONS.timed };
  const task = await call('tasks.create', { robotId, goal: 'the printer by room 625', limits });
  const ended = await until(
    'the task',
    async () => {
      const now = await call('tasks.get', task);
      return now.status !== 'running' && now;
    },
    300,
  );
  if (ours.length < DECISIONS.timed) throw new Error(ended.reason ?? 'The task ended early.');

  return [
    {
      what: "The harness's processor time for a decision: median",
      value: median(ours),
      unit: 'ms',
      target: { atMost: 3 * median(encoding) },
      baseline: { what: 'only encoding its four JPEGs', value: median(encoding) },
      samples: ours.length,
    },
  ];
};
