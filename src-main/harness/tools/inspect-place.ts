import { z } from 'zod';
import { withPositions } from '../../help/replies.ts';
import { placeNote } from '../recall.ts';
import { counted } from '../wording.ts';
import { activePlace, defineTool } from './tool.ts';

const EVIDENCE_SHOWN = 5;

const date = (time: number | null): string | null =>
  time === null ? null : new Date(time).toISOString();

export const inspectPlace = defineTool({
  description:
    "See a place's stored photos, the answers that led to it, what robots have found there, and when it was last seen.",
  input: z.object({ place: z.string().describe('Its id, such as "P4"') }),

  summarise: ({ place }, context) => `Look up ${place}, ${activePlace(context, place).name}`,

  run({ place: id }, context) {
    const place = context.memory.placeDetail(activePlace(context, id).id);
    const { name, photos, routes } = place;
    const dialogue = place.dialogue.filter(({ retraction }) => retraction === null);
    return {
      outcome: 'done',
      message: `"${name}" has ${counted(photos.length, 'photo')} and ${counted(dialogue.length, 'answer')}.`,
      place: placeNote(context, place),
      photos,
      dialogue: dialogue.map((request) => ({
        question: request.question,
        answer: withPositions(request, request.answer?.text ?? ''),
      })),
      routes: routes.map(({ metres, seconds, arrived, failure }) => ({
        metres: Math.round(metres),
        seconds: Math.round(seconds),
        arrived,
        failure,
      })),
      evidence: context.memory.beliefs
        .reports(place)
        .slice(-EVIDENCE_SHOWN)
        .reverse()
        .map(({ at, detail }) => ({ at: date(at), detail })),
      lastSeen: date(place.seenAt),
      lastVisited: date(place.visitedAt),
    };
  },
});
