import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { travel } from '../motion/journey.ts';
import { activePlace, defineTool } from './tool.ts';

export const navigatePlace = defineTool({
  description: 'Go all the way to a remembered place, however far, over the remembered map.',
  input: z.object({ place: z.string().describe('Its id, such as "P4"') }),

  summarise: ({ place }, context) => `Go to ${place}, ${activePlace(context, place).name}`,

  run({ place: placeId }, context) {
    const { x, y, yaw, name, floor } = activePlace(context, placeId);
    if (floor !== context.observation.floor) {
      throw new Refusal('conflict', `"${name}" is on ${floor}, and the robot is not.`);
    }
    return travel(context, { x, y, yaw, label: `"${name}"`, nearestWillDo: false, placeId });
  },
});
