import { z } from 'zod';
import { headingTo } from '../../geometry/pose.ts';
import { pointIn } from '../../perception/frame.ts';
import { FLOOR_HEIGHT } from '../../perception/mapping.ts';
import { floorBefore } from '../../perception/standing.ts';
import { travel } from '../motion/journey.ts';
import { rounded } from '../wording.ts';
import { PixelPoint, ViewName } from './pixels.ts';
import { defineTool, frameNamed } from './tool.ts';

export const navigatePixel = defineTool({
  description:
    'Go to the floor that a pixel of a view shows, and face onwards. A pixel on a wall or an object ' +
    'means the floor just before it. Use it when no candidate is where you want to go.',
  input: z.object({ view: ViewName, point: PixelPoint }),
  isOffered: ({ robot }) => robot.hasDepth,

  summarise: ({ view, point }) =>
    `Go to pixel ${point.map(Math.round).join(', ')} of the ${view} view`,

  async run({ view, point: [column = 0, row = 0] }, context) {
    const { robot, surroundings } = context;
    const frame = await frameNamed(context, view);
    const hit = pointIn(frame, { column, row });
    const eye = frame.picture.transform.translation;
    const isFloor = hit.z < robot.elevation + FLOOR_HEIGHT;
    await surroundings.terrain.makeRoomFor(hit);
    const { x, y } = isFloor
      ? hit
      : floorBefore(surroundings.terrain.costs, hit, eye, surroundings.radius);
    const label = isFloor ? 'the floor at that pixel' : 'the floor before what that pixel shows';
    const feedback = await travel(context, {
      x,
      y,
      yaw: headingTo(eye, hit),
      label,
      nearestWillDo: false,
    });
    return { ...feedback, goal: { x: rounded(x), y: rounded(y) } };
  },
});
