import { z } from 'zod';

export const ViewName = z
  .string()
  .describe('The name of a view of the latest observation, such as "front"');

/** An array and not a tuple, which some providers' schemas cannot express. */
export const PixelPoint = z
  .array(z.number())
  .length(2)
  .describe("[x, y] in pixels from the view's top left");
