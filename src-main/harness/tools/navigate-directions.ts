import { z } from 'zod';
import { radians, wrapAngle } from '../../geometry/pose.ts';
import { followDirections } from '../motion/directions.ts';
import { inWords } from '../wording.ts';
import { LookFor } from './look-for.ts';
import { defineTool } from './tool.ts';

export const MOST_LEGS = 8;
export const LONGEST_LEG = 50;

const Leg = z.object({
  turn: z
    .number()
    .min(-180)
    .max(180)
    .describe(
      'Degrees to the left of the leg before, or of the present heading; right is negative',
    ),
  metres: z.number().positive().max(LONGEST_LEG),
});

export const navigateDirections = defineTool({
  description:
    'Follow spoken directions, such as "bear left for 4 m, then right for 3 m". They may be rough: ' +
    'the robot fits them to the walls and doorways that it sees, and goes round furniture.',
  input: z.object({
    legs: z.array(Leg).min(1).max(MOST_LEGS),
    lookFor: LookFor,
    endsAt: LookFor.describe(
      'What they lead to, such as "sofa": the last leg ends within reach of it',
    ),
  }),

  summarise: ({ legs }) =>
    `Go ${legs.map(({ turn, metres }) => inWords({ distance: metres, bearing: turn })).join(', then ')}`,

  run({ legs, lookFor, endsAt }, context) {
    const { x, y, yaw } = context.robot.pose;
    let heading = yaw;
    const told = legs.map(({ turn, metres }) => {
      heading = wrapAngle(heading + radians(turn));
      return { heading, metres };
    });
    const directions = { start: { x, y }, legs: told, passed: [], endsAt };
    return followDirections(context, { directions, lookFor });
  },
});
