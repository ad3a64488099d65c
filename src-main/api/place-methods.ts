import { z } from 'zod';
import {
  Change,
  Changed,
  ChangedPlace,
  Contradiction,
  DoubtfulPlace,
  Duplicates,
  Reliance,
} from './curation.ts';
import { author, byId, id, name, nothing, text } from './inputs.ts';
import { Place, PlaceDetail, Point, Task } from './records.ts';

const MAX_EDITS = 10_000;

const authored = byId.extend({ author });
const aliases = z.array(name).max(50);

const Filters = z.object({
  status: z.enum(['active', 'retired', 'any']).default('active'),
  floor: name.optional(),
  /** Places further than `within` metres from here are left out. */
  near: Point.extend({ within: z.number().positive() }).optional(),
  limit: z.int().positive().optional(),
});

/** A view that is zoomed far out reaches past any coordinate that a place may have. */
const edge = z.number().min(-1e7).max(1e7);
const Bounds = z.object({ left: edge, right: edge, bottom: edge, top: edge });

const Edit = byId.extend({
  name: name.optional(),
  description: text.optional(),
  aliases: aliases.optional(),
  ...Point.partial().shape,
  yaw: z.number().optional(),
});

export const PLACE_METHODS = {
  'places.list': {
    does: 'Lists the active places, or those that pass the filters.',
    input: Filters,
    result: z.array(Place),
  },
  'places.search': {
    does: 'Finds places, best match first. An empty text lists them.',
    input: Filters.extend({ text }),
    result: z.array(Place),
  },
  'places.count': {
    does: 'Counts the active places.',
    input: nothing,
    result: z.object({ active: z.int() }),
  },
  'places.extent': {
    does: "Returns the rectangle round a floor's active places, or null if it has none.",
    input: z.object({ floor: name }),
    result: Bounds.nullable(),
  },
  'places.within': {
    does:
      'Lists the active places in a rectangle or, if they are more than `limit`, an even spread of them. ' +
      'Doubtful ones come first and landmarks last.',
    input: z.object({ floor: name, bounds: Bounds, limit: z.int().min(1).max(1000).default(250) }),
    result: z.array(Place),
  },
  'places.some': {
    does: 'Returns places by their ids. Those that are neither active nor retired are `gone`.',
    input: z.object({ ids: z.array(id).max(MAX_EDITS) }),
    result: z.object({ places: z.array(Place), gone: z.array(z.string()) }),
  },
  'places.get': {
    does: 'Returns a place with its dialogue, routes and map context.',
    input: byId,
    result: PlaceDetail,
  },
  'places.create': {
    does: 'Adds a place.',
    input: Point.extend({
      name,
      floor: name,
      yaw: z.number().default(0),
      description: text.default(''),
      aliases: aliases.default([]),
      author,
    }),
    result: ChangedPlace,
  },
  'places.saveHere': {
    does: 'Adds a place where a robot stands, with its photos and what it sees.',
    input: z.object({ robotId: id, name, description: text.default(''), author }),
    result: ChangedPlace,
  },
  'places.update': {
    does: 'Renames, describes or moves a place. No Navigator changes those fields again.',
    input: Edit.extend({ author }),
    result: ChangedPlace,
  },
  'places.retire': {
    does: 'Withholds a place and its answers from Navigators.',
    input: authored.extend({ reason: text.default('') }),
    result: ChangedPlace,
  },
  'places.restore': {
    does: 'Makes a retired place active again.',
    input: authored,
    result: ChangedPlace,
  },
  'places.edit': {
    does: 'Updates, retires or restores many places, all or none, as one change.',
    input: z.object({
      edits: z
        .array(
          Edit.extend({
            status: z.enum(['active', 'retired']).optional(),
            reason: text.optional(),
          }),
        )
        .min(1)
        .max(MAX_EDITS),
      author,
    }),
    result: Changed,
  },
  'places.merge': {
    does: 'Makes places part of another on their floor, which takes their names as aliases, their photos and their answers.',
    input: z.object({ into: id, ids: z.array(id).min(1).max(100), author }),
    result: ChangedPlace,
  },
  'places.duplicates': {
    does: 'Suggests groups of active places that seem to be one.',
    input: z.object({ floor: name.optional(), limit: z.int().min(1).max(1000).default(100) }),
    result: z.array(Duplicates),
  },
  'photos.erase': {
    does: 'Erases a photo from every place, question and transcript, for good. Earlier backups keep it.',
    input: z.object({ hash: z.string().regex(/^[\da-f]{64}$/), author }),
    result: nothing,
  },

  'journal.list': {
    does: 'Lists changes to the memory, newest first, from before the change `before`.',
    input: z.object({
      limit: z.int().min(1).max(1000).default(100),
      before: id.optional(),
      placeId: id.optional(),
    }),
    result: z.array(Change),
  },
  'journal.undo': {
    does: 'Undoes a change, unless a later one has altered the same fields. Undoing an undo redoes.',
    input: authored,
    result: Change,
  },

  'review.list': {
    does: 'Lists the doubtful places, ranked by doubt and use, and the answers that contradict each other.',
    input: z.object({ limit: z.int().min(1).max(1000).default(200) }),
    result: z.object({ places: z.array(DoubtfulPlace), contradictions: z.array(Contradiction) }),
  },
  'review.keep': {
    does: 'Vouches for a place as it is, which takes it out of review.',
    input: authored,
    result: ChangedPlace,
  },
  'review.update': {
    does: 'Vouches for a place as a robot last saw it: its photos and objects become those.',
    input: authored,
    result: ChangedPlace,
  },
  'review.check': {
    does: 'Sends a robot to look at a place. It needs no model, and asks nothing but to have doors opened.',
    input: byId.extend({ robotId: id }),
    result: Task,
  },

  'answers.reliance': {
    does: 'Lists the places and tasks that relied on an answer.',
    input: byId,
    result: Reliance,
  },
  'answers.retract': {
    does: 'Withdraws a wrong answer, retires the places that it made and pauses the tasks that rely on it, as one change.',
    input: authored.extend({ reason: text.default('') }),
    result: Reliance.extend(Changed.shape),
  },
  'answers.reconcile': {
    does: 'Says that two answers that seem to contradict each other are both right.',
    input: z.object({ earlier: id, later: id, author }),
    result: Changed,
  },
} as const;
