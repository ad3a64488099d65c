import { startSimulator } from '../../../native-bridge/simulator/simulator.ts';
import type { World } from '../../../native-bridge/simulator/worlds/world.ts';
import { openCore } from '../../core/core.ts';
import { robotReady } from '../../core/robot-ready.ts';
import type { AgentFiles } from '../agent/outside-agent.ts';
import type { Dice } from '../dice.ts';
import type { Errand } from '../episodes/episode.ts';
import { RefereeLink } from '../referee-link.ts';
import type { Settings } from '../settings.ts';
import { attemptGoal, type Outcome, type Rules } from './attempt.ts';
import { Crew } from './crew.ts';

export interface Setting extends Rules {
  world: World;
  /** A data directory, opened for the errand and closed after it. */
  memory: string;
  settings: Settings;
  dice: Dice;
  /** For each goal, from 1. */
  agentFiles(goal: number): AgentFiles;
}

/** Runs an errand on a console of its own, joined by rosbridge to a simulator of its own. */
export async function runErrand(errand: Errand, setting: Setting): Promise<Outcome[]> {
  const { world, memory, settings, dice } = setting;
  const { missRate, poseDrift, depthNoise, profile } = settings;
  const closers: (() => unknown)[] = [];
  try {
    const simulator = await startSimulator({
      ...{ world, start: errand[0].start, port: 0, lockstep: true },
      ...{ publishMap: false, laser: false, detects: profile !== 'paper' },
      ...{ missRate, poseDrift, depthNoise, seed: Math.floor(dice.between(0, 2 ** 32)) },
    });
    closers.push(() => simulator.close());
    const referee = await RefereeLink.open(simulator.url, new AbortController().signal);
    closers.push(() => referee.close());
    const crew = new Crew(settings, dice);
    const core = openCore({
      dataDirectory: memory,
      navigator: crew.navigator,
      agentProfile: profile,
    });
    closers.push(() => core.close());
    const { id: robotId } = await core.call('robots.add', { name: 'Robot', url: simulator.url });
    // Or the memory, once reopened, would dial a port that may be another simulator's by then.
    closers.push(() => core.call('robots.remove', { id: robotId }));
    if (!(await robotReady(core, ({ id }) => id === robotId)))
      throw new Error('The simulated robot did not come online.');

    const outcomes: Outcome[] = [];
    const stage = { core, robotId, referee, crew, settings };
    for (const [i, goal] of errand.entries()) {
      const agentFiles = setting.agentFiles(i + 1);
      outcomes.push(await attemptGoal(goal, { ...stage, agentFiles }, setting));
    }
    return outcomes;
  } finally {
    for (const close of closers.reverse()) await close();
  }
}
