import type { RobotModel } from '../models.ts';
import type { Quirk } from '../quirks.ts';
import type { Localiser } from '../robot/localiser.ts';
import type { Pilot } from '../robot/pilot.ts';
import type { Simulation } from '../robot/simulation.ts';
import type { Solid } from '../scene/solid.ts';

/** All that one robot's topics, services and actions work from. */
export interface Robot {
  simulation: Simulation;
  pilot: Pilot;
  localiser: Localiser;
  model: RobotModel;
  quirks: ReadonlySet<Quirk>;
  /** Whether its detector reports something that a frame shows. */
  notices: (frame: string, solid: Solid) => boolean;
  /** Seconds on the robot's own clock, for stamps. */
  now: () => number;
}
