import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { travel } from '../motion/journey.ts';
import { takeFlight } from '../motion/stairs.ts';
import { inWords } from '../wording.ts';
import { LookFor } from './look-for.ts';
import { defineTool, type ToolContext } from './tool.ts';

function candidateNamed({ observation: { candidates } }: ToolContext, id: string) {
  const candidate = candidates.find((offered) => offered.id === id);
  if (candidate) return candidate;
  const offered = candidates.map((other) => other.id).join(', ') || 'none';
  throw new Refusal('not_found', `There is no candidate ${id}. On offer now: ${offered}.`);
}

export const navigateWaypoint = defineTool({
  description:
    'Go to one of the candidates of the latest observation, round whatever is in the way. ' +
    'Candidates are numbered afresh in each observation.',
  input: z.object({ candidate: z.string().describe('Its id, such as "C2"'), lookFor: LookFor }),

  summarise({ candidate: id }, context) {
    const candidate = candidateNamed(context, id);
    const name = {
      pointed: 'the spot pointed at',
      frontier: `unseen floor at ${id}`,
      doorway: `${id}, through the doorway`,
      upstairs: 'the top of the stairs',
      downstairs: 'the bottom of the stairs',
      open: id,
    };
    return `Go to ${name[candidate.kind]}, ${inWords(candidate)}`;
  },

  run({ candidate: id, lookFor }, context) {
    const { x, y, kind, state } = candidateNamed(context, id);
    if (state === 'unexplored') context.progress.triedFrontiers.push({ x, y });
    if (kind === 'upstairs' || kind === 'downstairs') return takeFlight(context, { x, y });
    const label = kind === 'pointed' ? 'the spot pointed at' : 'the waypoint';
    return travel(context, { x, y, label, lookFor, nearestWillDo: kind === 'pointed' });
  },
});
