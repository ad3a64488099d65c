import type { RobotModel } from '../models.ts';
import type { Quirk } from '../quirks.ts';
import type { Localiser } from '../robot/localiser.ts';
import type { Pilot } from '../robot/pilot.ts';
import type { Simulation } from '../robot/simulation.ts';

/** All that one robot's topics, services and actions work from. */
export interface Robot {
  simulation: Simulation;
  pilot: Pilot;
  localiser: Localiser;
  model: RobotModel;
  quirks: ReadonlySet<Quirk>;
  /** Seconds on the robot's own clock, for stamps. */
  now: () => number;
}
