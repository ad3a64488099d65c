import { openCore } from '../../core/core.ts';
import { robotReady } from '../../core/robot-ready.ts';
import type { AgentFiles } from '../agent/outside-agent.ts';
import type { Dice } from '../dice.ts';
import type { Errand } from '../episodes/episode.ts';
import type { Settings } from '../settings.ts';
import { openArena } from './arena.ts';
import { attemptGoal, type Outcome, type Rules } from './attempt.ts';
import type { Venue } from './course.ts';
import { Crew } from './crew.ts';

export interface Setting extends Rules {
  venue: Venue;
  /** A data directory, opened for the errand and closed after it. */
  memory: string;
  settings: Settings;
  dice: Dice;
  /** For each goal, from 1. */
  agentFiles(goal: number): AgentFiles;
}

/** Runs an errand on a console of its own, joined by rosbridge to a robot of its own. */
export async function runErrand(errand: Errand, setting: Setting): Promise<Outcome[]> {
  const { venue, memory, settings, dice } = setting;
  const arena = await openArena(venue, errand[0].start, settings, dice.seed());
  const { url, referee, stride } = arena;
  const closers: (() => unknown)[] = [() => arena.close()];
  try {
    const crew = new Crew(settings, dice);
    const core = openCore({
      dataDirectory: memory,
      navigator: crew.navigator,
      agentProfile: settings.profile,
    });
    closers.push(() => core.close());
    const { id: robotId } = await core.call('robots.add', { name: 'Robot', url });
    // Or the memory, once reopened, would dial a port that may be another simulator's by then.
    closers.push(() => core.call('robots.remove', { id: robotId }));
    if (!(await robotReady(core, ({ id }) => id === robotId)))
      throw new Error('The simulated robot did not come online.');

    const outcomes: Outcome[] = [];
    const stage = { core, robotId, referee, stride, crew, settings };
    for (const [i, goal] of errand.entries()) {
      const agentFiles = setting.agentFiles(i + 1);
      outcomes.push(await attemptGoal(goal, { ...stage, agentFiles }, setting));
    }
    return outcomes;
  } finally {
    for (const close of closers.reverse()) await close();
  }
}
