import { z } from 'zod';
import { byId, name, nothing } from './inputs.ts';
import { Door, Floor, PackedGrid, Point, Zone } from './records.ts';

const label = z.string().trim().max(200);

export const FLOOR_METHODS = {
  'floors.list': { does: 'Lists the floors.', input: nothing, result: z.array(Floor) },
  'floors.map': {
    does: "Returns a floor's map with what robots have added to it, or null if it has none.",
    input: byId,
    result: PackedGrid.nullable(),
  },
  'floors.import': {
    does: 'Adds a floor with this map.',
    input: z.object({ name, map: PackedGrid }),
    result: Floor,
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
    input: byId,
    result: Door,
  },
} as const;
