import { z } from 'zod';
import { move, MOVE_IN_WORDS } from './move.ts';
import { navigateObject } from './navigate-object.ts';
import { navigatePlace } from './navigate-place.ts';
import { navigateWaypoint } from './navigate-waypoint.ts';
import { rememberPlace } from './remember-place.ts';
import type { Tool } from './tool.ts';

/** One of our tools, with only some of its arguments. It refuses the others. */
function narrowed<Input extends z.ZodObject>(
  tool: Tool<Input>,
  fields: (keyof Input['shape'] & string)[],
  description = tool.description,
): Tool {
  const shape = Object.fromEntries(fields.map((field) => [field, tool.input.shape[field]]));
  const input = z.strictObject(shape).pipe(tool.input as z.ZodObject);
  return { ...(tool as Tool), description, input };
}

/** The tools that the paper's Navigator had otherwise than ours has, or had not at all. */
export const AS_IN_THE_PAPER: Record<string, Tool | null> = {
  move: narrowed(move, ['direction'], `${MOVE_IN_WORDS}.`),
  navigate_waypoint: narrowed(navigateWaypoint, ['candidate']),
  navigate_place: narrowed(navigatePlace, ['place']),
  navigate_object: narrowed(
    navigateObject,
    ['description', 'view', 'box', 'point'],
    'Go and stand facing an object that you mark in a view.',
  ),
  remember_place: narrowed(
    rememberPlace,
    ['name', 'description', 'place'],
    'Remember the spot where the robot stands, with its views and the answers that led here.',
  ),
  navigate_directions: null,
  look_around: null,
};
