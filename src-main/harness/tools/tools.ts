import type { z } from 'zod';
import type { TaskContext } from '../context.ts';
import type { Profile } from '../observation.ts';
import { ask } from './ask.ts';
import { inspectPlace } from './inspect-place.ts';
import { lookAround } from './look-around.ts';
import { move } from './move.ts';
import { navigateDirections } from './navigate-directions.ts';
import { navigateObject } from './navigate-object.ts';
import { navigatePixel } from './navigate-pixel.ts';
import { navigatePlace } from './navigate-place.ts';
import { navigateWaypoint } from './navigate-waypoint.ts';
import { AS_IN_THE_PAPER } from './paper.ts';
import { rememberPlace } from './remember-place.ts';
import { resumeNavigation } from './resume-navigation.ts';
import { searchMemory } from './search-memory.ts';
import { stop } from './stop.ts';
import type { Tool } from './tool.ts';

/** The one set of tools that every Navigator gets. */
export const TOOLS = {
  navigate_waypoint: navigateWaypoint,
  navigate_directions: navigateDirections,
  move,
  navigate_pixel: navigatePixel,
  navigate_object: navigateObject,
  look_around: lookAround,
  ask,
  remember_place: rememberPlace,
  search_memory: searchMemory,
  inspect_place: inspectPlace,
  navigate_place: navigatePlace,
  resume_navigation: resumeNavigation,
  stop,
} satisfies Record<string, Tool>;

export type ToolName = keyof typeof TOOLS;
export type ToolInput<Name extends ToolName> = z.input<(typeof TOOLS)[Name]['input']>;

export const isToolName = (name: string): name is ToolName => Object.hasOwn(TOOLS, name);

export function toolCalled(name: string, profile: Profile): Tool | null {
  if (!isToolName(name)) return null;
  return profile === 'paper' && name in AS_IN_THE_PAPER ? AS_IN_THE_PAPER[name]! : TOOLS[name];
}

/** The tools that a task's robot and limits allow. They stay the same for the whole task. */
export const toolsOffered = (context: TaskContext): string[] =>
  Object.keys(TOOLS).filter((name) => {
    const tool = toolCalled(name, context.profile);
    return tool && (tool.isOffered?.(context) ?? true);
  });
