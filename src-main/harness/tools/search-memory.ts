import { z } from 'zod';
import { findPlaces, placeNote } from '../recall.ts';
import { counted } from '../wording.ts';
import { defineTool } from './tool.ts';

const MAX_RESULTS = 30;

export const searchMemory = defineTool({
  description:
    'Find remembered places by their words, best first. An empty query lists the newest.',
  input: z.object({ query: z.string().trim().max(2000).default('') }),

  summarise: ({ query }) => (query === '' ? 'List the places' : `Search the memory for "${query}"`),

  run({ query }, context) {
    const places = findPlaces(context, query, MAX_RESULTS).map((place) =>
      placeNote(context, place),
    );
    return { outcome: 'done', message: `Found ${counted(places.length, 'place')}.`, places };
  },
});
