import { z } from 'zod';
import { Alignment, AlignmentPreview, Changed } from './curation.ts';
import { author, byId, name, nothing } from './inputs.ts';
import { Door, Floor, PackedGrid, Point, Pose, Zone } from './records.ts';

const label = z.string().trim().max(200);

export const FLOOR_METHODS = {
  'floors.list': { does: 'Lists the floors.', input: nothing, result: z.array(Floor) },
  'floors.map': {
    does: "Returns a floor's map with what robots have added to it, or null if it has none.",
    input: byId,
    result: PackedGrid.nullable(),
  },
  'floors.import': {
    does:
      'Adds a floor with this map. If the floor has a map already, the new one is aligned with it; ' +
      'a doubtful fit is refused, and waits in `alignments.list`.',
    input: z.object({ name, map: PackedGrid, author }),
    result: Floor,
  },
  'floors.rename': {
    does: 'Renames a floor.',
    input: byId.extend({ name, author }),
    result: Floor.extend(Changed.shape),
  },
  'floors.match': {
    does: "Finds a map's floor, and stores nothing. `floor` is null unless the match is clear.",
    input: z.object({ map: PackedGrid }),
    result: z.object({
      floor: z.string().nullable(),
      /** From the map's frame to the floor's. */
      transform: z.tuple([z.number(), z.number(), z.number()]).nullable(),
      verdict: AlignmentPreview.shape.verdict,
      /** The floor of a doubtful match. */
      likeliest: z.string().nullable(),
      agreement: z.number(),
      reason: z.string(),
    }),
  },

  'alignments.list': {
    does: 'Lists the pending alignments and the newest accepted ones, newest first.',
    input: nothing,
    result: z.array(Alignment),
  },
  'alignments.map': {
    does: "Returns an alignment's map, in its own frame.",
    input: byId,
    result: PackedGrid,
  },
  'alignments.preview': {
    does:
      "Shows how a floor's places would lie on an alignment's map: as it is aligned now, or by `pairs` of " +
      'points that are the same spot on both. `snap` refines those by the walls.',
    input: byId.extend({
      floor: name.optional(),
      pairs: z
        .array(z.object({ map: Point, floor: Point }))
        .min(2)
        .max(20)
        .optional(),
      snap: z.boolean().default(true),
    }),
    result: AlignmentPreview,
  },
  'alignments.accept': {
    does: 'Lays the map on a floor, and sends the doubtful places to review. `asFloorMap` shows the floor by it.',
    input: byId.extend({
      floor: name.optional(),
      transform: Pose.optional(),
      asFloorMap: z.boolean().optional(),
      author,
    }),
    result: Alignment.extend(Changed.shape),
  },
  'alignments.newFloor': {
    does: 'Says that the map is of no stored floor, and makes it a new one.',
    input: byId.extend({ name, author }),
    result: Alignment.extend(Changed.shape),
  },
  'alignments.rollBack': {
    does: 'Makes an accepted alignment pending again. Places that were made under it go to review.',
    input: byId.extend({ author }),
    result: Alignment.extend(Changed.shape),
  },
  'alignments.discard': {
    does: 'Forgets a pending alignment that was never accepted.',
    input: byId,
    result: nothing,
  },

  'zones.list': { does: 'Lists the keep-out zones.', input: nothing, result: z.array(Zone) },
  'zones.create': {
    does: 'Adds a keep-out zone. It binds every robot on the floor at once.',
    input: z.object({
      floor: name,
      name: name.default('Keep out'),
      corners: z.array(Point).min(3).max(200),
    }),
    result: Zone,
  },
  'zones.remove': { does: 'Removes a keep-out zone.', input: byId, result: nothing },

  'doors.list': { does: 'Lists the doors.', input: nothing, result: z.array(Door) },
  'doors.create': {
    does: 'Marks a door, from one edge to the other.',
    input: z.object({
      floor: name,
      from: Point,
      to: Point,
      name: label.default(''),
      rmfName: name.nullable().default(null),
    }),
    result: Door,
  },
  'doors.update': {
    does: 'Accepts a door that a robot found, and changes the fields given.',
    input: byId.extend({ name: label.optional(), rmfName: name.nullable().optional() }),
    result: Door,
  },
  'doors.remove': {
    does: 'Removes a door. Robots do not suggest one there again.',
    input: byId,
    result: nothing,
  },
  'doors.rmfNames': {
    does: "Lists the Open-RMF doors that a floor's robots hear from.",
    input: z.object({ floor: name }),
    result: z.array(z.string()),
  },
  'doors.open': {
    does: 'Asks an Open-RMF door to open, waits until it has, and answers the robots waiting at it.',
    input: byId.extend({ author }),
    result: Door,
  },
} as const;
