import type { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { Feedback, Place } from '../../api/records.ts';
import type { Frame } from '../../perception/frame.ts';
import type { Sighting } from '../../perception/sightings.ts';
import type { TaskContext } from '../context.ts';
import type { Observation } from '../observation.ts';

/** A tool's view of the task: the context, and the observation that its input refers to. */
export interface ToolContext extends TaskContext {
  observation: Observation;
  /** The views that the observation's pictures show, with their depth. */
  frames(): Promise<Frame[]>;
  /** The number of the decision being carried out. */
  decision: number;
}

/** Either method may throw a `Refusal`, which reaches the Navigator as feedback. */
export interface Tool<Schema extends z.ZodType = z.ZodType> {
  /** For the Navigator. */
  description: string;
  input: Schema;
  /** Offered to every task unless this says otherwise. */
  isOffered?(context: TaskContext): boolean;
  /** The call in words, for the operator. */
  summarise(input: z.output<Schema>, context: ToolContext): string;
  run(input: z.output<Schema>, context: ToolContext): Feedback | Promise<Feedback>;
}

export const defineTool = <Schema extends z.ZodType>(tool: Tool<Schema>): Tool<Schema> => tool;

/** To a Navigator, a retired place does not exist. */
export function activePlace({ memory }: TaskContext, id: string): Place {
  const place = memory.places.resolve(id);
  if (place.status !== 'active') throw new Refusal('not_found', `${id} has been retired.`);
  return place;
}

export function sightingNamed({ progress }: TaskContext, id: string): Sighting {
  const sighting = progress.sightings.find((candidate) => candidate.id === id);
  if (!sighting) throw new Refusal('not_found', `There is no detection ${id}.`);
  return sighting;
}

/** A detection of this task, or a thing that an earlier one saw. */
export const thingNamed = (context: TaskContext, id: string): Sighting =>
  context.memory.things.find(context.floorId, id) ?? sightingNamed(context, id);

export async function frameNamed(context: ToolContext, view: string): Promise<Frame> {
  const frames = await context.frames();
  const frame = frames.find(({ name }) => name === view.trim().toLowerCase());
  if (frame) return frame;
  const names = frames.map(({ name }) => name).join(', ');
  throw new Refusal('not_found', `There is no view "${view}". The views are: ${names}.`);
}
