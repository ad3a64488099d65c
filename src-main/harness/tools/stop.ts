import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { distance } from '../../geometry/pose.ts';
import { metres } from '../wording.ts';
import { defineTool } from './tool.ts';

const AT_A_PLACE = 1.5;

export const stop = defineTool({
  description:
    'End the present goal: as arrived only when the robot stands at it, or as given up. ' +
    'The task goes on with its next goal, if it has one.',
  input: z.object({
    result: z.enum(['arrived', 'gave_up']),
    summary: z.string().trim().min(1).max(1000).describe('What happened, for the operator'),
  }),

  summarise: ({ result }) => (result === 'arrived' ? 'Finish' : 'Give up'),

  run({ result, summary }, { observation: { goalPlaceId, floor }, memory, robot }) {
    // Only a goal that the operator chose as a place has a position to hold the Navigator to.
    const place = goalPlaceId === null ? null : memory.places.resolve(goalPlaceId);
    const away = place ? distance(robot.pose, place) : 0;
    if (result === 'arrived' && place && place.floor !== floor) {
      throw new Refusal('conflict', `${place.id} is on ${place.floor}, and the robot is not.`);
    }
    if (result === 'arrived' && away > AT_A_PLACE) {
      throw new Refusal(
        'conflict',
        `The robot is ${metres(away)} from ${goalPlaceId ?? ''}. Go there first, or give up.`,
      );
    }
    return {
      outcome: 'done',
      message: summary,
      stage: result === 'arrived' ? 'reached' : 'missed',
    };
  },
});
