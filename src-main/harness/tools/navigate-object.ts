import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { checkInside, depthOf, pointIn, type Frame } from '../../perception/frame.ts';
import { locateInBox } from '../../perception/locate.ts';
import { FLOOR_HEIGHT } from '../../perception/mapping.ts';
import { labelOf } from '../../perception/sightings.ts';
import { targetAt } from '../../perception/standing.ts';
import { approach } from '../motion/approach.ts';
import type { Approach } from '../progress.ts';
import { LookFor } from './look-for.ts';
import { PixelPoint, ViewName } from './pixels.ts';
import { defineTool, frameNamed, thingNamed, type ToolContext } from './tool.ts';

/** A point that falls through a gap in the thing is tried again as a box this many pixels each way. */
const POINT_REACH = 20;

const Input = z
  .object({
    detection: z.string().optional().describe('The id of a detection, such as "D3" or "O7"'),
    description: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe('Or say what it is, and give a view and a box or point'),
    view: ViewName.optional(),
    box: z
      .array(z.number())
      .length(4)
      .optional()
      .describe('[left, top, right, bottom] in pixels, tight around it'),
    point: PixelPoint.optional(),
    lookFor: LookFor.describe('Halt if a nearer such thing is detected on the way'),
  })
  .refine(({ detection, view, box, point }) => detection ?? (view && (box ?? point)), {
    error: 'give a detection, or a view with a box or a point',
  });
type Input = z.output<typeof Input>;

function labelFor(
  { detection, description = 'thing marked' }: Input,
  context: ToolContext,
): string {
  const name = detection ? labelOf(thingNamed(context, detection)) : description;
  return `the ${name.replace(/^(?:the|an?) /i, '')}`;
}

export const navigateObject = defineTool({
  description:
    'Go and stand facing an object or a sign, within 1 m, and look at it again. Name a detection, or ' +
    'mark anything that you can see. Use it for the last leg to a goal that is a thing.',
  input: Input,
  isOffered: ({ robot }) => robot.hasDepth,

  summarise: (input, context) => `Go to ${labelFor(input, context)}`,

  async run(input, context) {
    const { detection, view = '' } = input;
    const target = detection
      ? { ...thingNamed(context, detection), sightingId: detection }
      : markedIn(await frameNamed(context, view), input, context.robot.elevation);
    return approach(context, target, { label: labelFor(input, context), lookFor: input.lookFor });
  },
});

function markedIn(frame: Frame, { box, point = [] }: Input, floor: number): Approach {
  const [column = 0, row = 0] = point;
  const pointed = box ? null : pointIn(frame, { column, row });
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = box ?? [
    column - POINT_REACH,
    row - POINT_REACH,
    column + POINT_REACH,
    row + POINT_REACH,
  ];
  checkInside(frame, { column: (x1 + x2) / 2, row: (y1 + y2) / 2 });
  const shares = {
    left: Math.min(x1, x2) / frame.width,
    right: Math.max(x1, x2) / frame.width,
    top: Math.min(y1, y2) / frame.height,
    bottom: Math.max(y1, y2) / frame.height,
  };
  const spot =
    pointed && pointed.z > floor + FLOOR_HEIGHT
      ? { ...pointed, surface: [{ x: pointed.x, y: pointed.y, range: 0 }] }
      : locateInBox(depthOf(frame), shares, floor);
  if (!spot) {
    throw new Refusal(
      'conflict',
      'Depth shows nothing there but floor, or has no reading. For floor, use navigate_pixel.',
    );
  }
  return { ...targetAt(spot, frame.picture), z: spot.z, surface: spot.surface };
}
