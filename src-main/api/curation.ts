import { z } from 'zod';
import { HelpRequest, Photo, Place, Pose, Task } from './records.ts';

/** An entry of the journal. */
export const Change = z.object({
  id: z.string(),
  madeAt: z.number(),
  author: z.string(),
  summary: z.string(),
  /** The first 20 of the places that it altered. */
  placeIds: z.array(z.string()),
  /** Erasing a photo cannot be undone. */
  isFinal: z.boolean(),
  undoes: z.string().nullable(),
  undoneBy: z.string().nullable(),
});
export type Change = z.infer<typeof Change>;

/** For `journal.undo`. Null if nothing changed. */
export const Changed = z.object({ changeId: z.string().nullable() });
export type Changed = z.infer<typeof Changed>;

export const ChangedPlace = Place.extend(Changed.shape);
export type ChangedPlace = z.infer<typeof ChangedPlace>;

export const Duplicates = z.object({
  /** The one that is best kept comes first. */
  places: z.array(Place),
  reason: z.string(),
});
export type Duplicates = z.infer<typeof Duplicates>;

/** What one visit or pass said about a place. */
export const PlaceEvidence = z.object({
  at: z.number(),
  robotId: z.string(),
  kind: z.enum(['seen', 'missing', 'changed', 'blocked']),
  detail: z.string(),
});
export type PlaceEvidence = z.infer<typeof PlaceEvidence>;

export const DoubtfulPlace = z.object({
  place: Place,
  /** How many journeys have gone there. */
  uses: z.int(),
  /** The place's own photos are "then". These are the newest that a robot took of it. */
  now: z.array(Photo),
  nowAt: z.number().nullable(),
  /** Newest first. */
  evidence: z.array(PlaceEvidence),
});
export type DoubtfulPlace = z.infer<typeof DoubtfulPlace>;

export const Contradiction = z.object({ earlier: HelpRequest, later: HelpRequest });
export type Contradiction = z.infer<typeof Contradiction>;

/** What relied on an answer. */
export const Reliance = z.object({
  /** Those that it made, which retracting retires. */
  places: z.array(Place),
  /** Those that were there before it, which only lose it. */
  otherPlaces: z.array(Place),
  /** Retracting pauses those that are under way. */
  tasks: z.array(Task),
});
export type Reliance = z.infer<typeof Reliance>;

/** How a map that is not a floor's own lies on that floor. The floor's frame, and so its places, never move. */
export const Alignment = z.object({
  id: z.string(),
  /** The robot or the import that brought the map. */
  source: z.string(),
  /** A robot whose alignment is `pending` has no floor, and `floor` and `transform` are only a guess. */
  status: z.enum(['pending', 'accepted']),
  floor: z.string(),
  /** From the map's frame to the floor's. */
  transform: Pose,
  /** From 0 to 1. */
  agreement: z.number(),
  reason: z.string(),
  /** Whether no operator has had a hand in it. */
  isAutomatic: z.boolean(),
  /** Whether it is the map that the floor is shown by. */
  isFloorMap: z.boolean(),
  createdAt: z.number(),
});
export type Alignment = z.infer<typeof Alignment>;

export const AlignmentPreview = Alignment.pick({
  floor: true,
  transform: true,
  agreement: true,
  reason: true,
}).extend({
  verdict: z.enum(['same', 'doubtful', 'different']),
  /** The floor's active places. `onMap` is in the new map's frame. Those with a `doubt` would go to review. */
  places: z.array(
    Pose.extend({
      id: z.string(),
      name: z.string(),
      onMap: Pose,
      isCovered: z.boolean(),
      doubt: z.string().nullable(),
    }),
  ),
});
export type AlignmentPreview = z.infer<typeof AlignmentPreview>;
