import { z } from 'zod';
import { distance } from '../../geometry/pose.ts';
import { labelOf } from '../../perception/sightings.ts';
import { standingPose } from '../../perception/standing.ts';
import { travel } from '../motion/journey.ts';
import { metres, rounded } from '../wording.ts';
import { defineTool, sightingNamed } from './tool.ts';

export const navigateObject = defineTool({
  description: 'Go and stand facing something that has been detected, and look at it again.',
  input: z.object({ detection: z.string().describe('Its id, such as "D3"') }),

  summarise: ({ detection }, context) => `Go to the ${labelOf(sightingNamed(context, detection))}`,

  async run({ detection }, context) {
    const { robot, surroundings } = context;
    const sighting = sightingNamed(context, detection);
    const label = `the ${labelOf(sighting)}`;
    const spot = standingPose(surroundings.terrain.costs, sighting, surroundings.radius);
    const feedback = await travel(context, { ...spot, label, nearestWillDo: false });
    if (feedback.outcome !== 'arrived') return feedback;

    await surroundings.look();
    const verified = surroundings.inView.includes(sighting);
    const away = distance(robot.pose, sighting);
    const verdict = verified
      ? `It is in view, ${metres(away)} away.`
      : 'It is not detected from here.';
    return {
      ...feedback,
      message: `${feedback.message} ${verdict}`,
      verified,
      objectDistance: rounded(away),
    };
  },
});
