import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { Feedback, Place } from '../../api/records.ts';
import { travel } from '../motion/journey.ts';
import { takeStairs } from '../motion/stairs.ts';
import { visit } from '../visit.ts';
import { LookFor } from './look-for.ts';
import { activePlace, defineTool, type ToolContext } from './tool.ts';

export const navigatePlace = defineTool({
  description:
    'Go all the way to a remembered place, however far, over the remembered map. ' +
    'On arrival, the feedback says if what the place is about has gone.',
  input: z.object({
    place: z.string().describe('Its id, such as "P4"'),
    lookFor: LookFor.describe('Halt if a nearer such thing is detected on the way'),
  }),

  summarise: ({ place }, context) => `Go to ${place}, ${activePlace(context, place).name}`,

  run(input, context) {
    const { memory, task, observation } = context;
    const place = activePlace(context, input.place);
    const { id: placeId, x, y, yaw, name, floor } = place;
    if (floor !== observation.floor) return goTowardsFloor(place, context);
    // A check tests the answers that led there, and does not rely on them.
    for (const request of memory.review.isCheck(task.id) ? [] : memory.dialogue.ofPlace(placeId)) {
      if (request.answer?.life !== 'once' && !request.retraction)
        memory.answers.noteReuse(request, task.id, 'place');
    }
    return visit(context, {
      x,
      y,
      yaw,
      label: `"${name}"`,
      nearestWillDo: false,
      placeId,
      lookFor: input.lookFor,
    });
  },
});

/** The console works no lift. Unless there are stairs, it can only take the robot to where one was taken. */
async function goTowardsFloor({ name, floor }: Place, context: ToolContext): Promise<Feedback> {
  const { memory, floorId, progress } = context;
  const crossing = memory.routes.crossingTowards(floorId, memory.floors.named(floor).id);
  if (!crossing)
    throw new Refusal('conflict', `"${name}" is on ${floor}, and no remembered route leads there.`);
  const { toFloorId, stairs, ...spot } = crossing;
  const next = memory.floors.get(toFloorId).name;
  if (stairs) return takeStairs(context, stairs, `the stairs to ${next}`);
  progress.boundFor = toFloorId;
  const feedback = await travel(context, {
    ...spot,
    label: `the way to ${next}`,
    nearestWillDo: false,
  });
  if (feedback.outcome !== 'arrived') return feedback;
  return {
    ...feedback,
    outcome: 'blocked',
    message: `The route to "${name}" leaves this floor here. Ask, with the kind "assist", to be taken to ${next}.`,
    transferTo: next,
  };
}
