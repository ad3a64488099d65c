import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { TaskContext } from '../context.ts';
import { approach } from '../motion/approach.ts';
import { followDirections } from '../motion/directions.ts';
import type { Destination } from '../progress.ts';
import { visit } from '../visit.ts';
import { defineTool } from './tool.ts';

function unfinishedJourney({ progress }: TaskContext): Destination {
  if (!progress.journey) throw new Refusal('conflict', 'There is no unfinished journey.');
  return progress.journey;
}

export const resumeNavigation = defineTool({
  description: 'Go on with the journey that a door, an obstacle, a Stop or a restart interrupted.',
  input: z.object({
    avoidDoor: z.boolean().default(false).describe('Look for a way round the closed door'),
  }),

  summarise: ({ avoidDoor }, context) =>
    `${avoidDoor ? 'Look for another way' : 'Go on'} to ${unfinishedJourney(context).label}`,

  run({ avoidDoor }, context) {
    const { progress } = context;
    const journey = unfinishedJourney(context);
    if (avoidDoor && progress.doorId) progress.barredDoors.push(progress.doorId);
    const { directions } = journey;
    if (directions) return followDirections(context, { ...journey, directions });
    return journey.approach
      ? approach(context, journey.approach, journey)
      : visit(context, journey);
  },
});
