import type { HelpRequest } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import { goalKeyOf } from '../memory/words.ts';
import { isAboutTheWay, isNoIdea } from './replies.ts';
import { spotOf } from './settled.ts';

const NEAR = 5;
const MOST = 3;

/** What people said before that may help with a question: the most telling first, and then the newest. */
export function nearbyAnswers(memory: Memory, request: HelpRequest): HelpRequest[] {
  const floorId = memory.floors.named(request.floor).id;
  const { kind, pose: spot, doorId } = request;
  if (isAboutTheWay(kind)) {
    return memory.dialogue.aboutTheWay(floorId, { doorId, spot, radius: NEAR }, MOST);
  }

  const goalKey = goalKeyOf(request.goal);
  const isNear = ({ pose }: HelpRequest): boolean => distance(pose, spot) <= NEAR;
  const hasGoal = ({ goal }: HelpRequest): boolean => goalKeyOf(goal) === goalKey;
  // A point holds wherever it was given. Words hold only where they were said.
  const worth = (earlier: HelpRequest): number =>
    hasGoal(earlier) && spotOf(earlier) ? 3 : isNear(earlier) ? 1 + Number(hasGoal(earlier)) : 0;
  return memory.dialogue
    .standing(floorId, { goalKey, spot, radius: NEAR })
    .filter((earlier) => earlier.answer && !isNoIdea(earlier.answer) && worth(earlier) > 0)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, MOST);
}
