import { z } from 'zod';
import { Point } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import type { Box, DepthView } from '../robot/robot.ts';
import { locateDetection } from './locate.ts';
import { projector } from './projection.ts';
import { targetAt } from './standing.ts';

/** One thing that the robot has detected during a task, however often: `D1`, `D2`… */
export const Sighting = Point.extend({
  id: z.string(),
  z: z.number(),
  kind: z.string(),
  colour: z.string().nullable(),
  text: z.string().nullable(),
  /** Where the robot had its best view from. The thing can be faced from that side. */
  seenFrom: Point,
  viewingDistance: z.number(),
  /** Points along its sides, each with the range that it was seen from. */
  surface: z.array(Point.extend({ range: z.number() })).default([]),
  /** The widest that it has looked, in metres. */
  width: z.number(),
  /** Lower is better: the range of that view, counted higher if the thing was cut off. */
  doubt: z.number(),
  /** Whether depth told it from its surroundings in the latest view. */
  standsOut: z.boolean().default(true),
  /** How many frames have shown it here. */
  frames: z.int().default(1),
});
export type Sighting = z.infer<typeof Sighting>;

/** Views of the same sort of thing are of one thing if they are this near, or overlap in width. */
const SAME_THING = 0.6;
const OVERLAP = 0.7;
/** What the edge of a picture cuts off is poorly placed, and may be the rest of something else seen. */
const CUT_OFF = { doubt: 2, reach: 0.4 };
/** Only the points seen from nearest are kept, since from afar a box holds a thing's neighbours too. */
const SURFACE = { further: 0.6, spacing: 0.15, points: 24, unbroken: 0.45 };
/** Within this range, a view can tell a thing from what was taken for it before. */
const CORRECTS_WITHIN = 3.5;
/** A door jamb that half hides a thing may be taken for it, but not for this many frames. */
const STEADY_FRAMES = 3;
const MAX_SIGHTINGS = 2000;

export const labelOf = ({ kind, colour, text }: Sighting): string =>
  text === null ? `${colour ?? ''} ${kind}`.trim() : `${kind} "${text}"`;

export const isSteady = ({ frames }: Sighting): boolean => frames >= STEADY_FRAMES;

/** The sighting of this task that is of a thing seen in an earlier one. */
export const sightingOf = (thing: Sighting, sightings: readonly Sighting[]): Sighting | undefined =>
  sightings
    .filter(({ kind, colour }) => kind === thing.kind && colour === thing.colour)
    .filter(
      (other) =>
        distance(other, thing) < Math.max(SAME_THING, OVERLAP * (thing.width + other.width)),
    )
    .sort((a, b) => distance(a, thing) - distance(b, thing))[0];

/** A detection placed on the floor, and the sighting that it is another view of. */
interface Match {
  box: Box;
  seen: Omit<Sighting, 'id'>;
  known: Sighting | undefined;
}

export function matchSightings(
  sightings: readonly Sighting[],
  view: DepthView,
  floor: number,
): Match[] {
  const project = projector(view);
  const matches: Match[] = [];
  for (const { box, ...names } of view.detections) {
    const point = locateDetection(view, box, floor);
    if (!point) continue;
    const { width: columns, fx } = view.intrinsics;
    const width = ((box.right - box.left) * columns * (project(point)?.depth ?? 0)) / fx;
    const isCutOff = box.left < 0.01 || box.right > 0.99;
    const doubt = distance(view.transform.translation, point) + (isCutOff ? CUT_OFF.doubt : 0);
    const reach = (other: Sighting): number =>
      Math.max(SAME_THING, OVERLAP * (width + other.width)) + (isCutOff ? CUT_OFF.reach : 0);
    const [known] = sightings
      .filter(
        ({ kind, colour, text }) =>
          kind === names.kind && colour === names.colour && text === names.text,
      )
      .filter(
        (other) =>
          distance(other, point) < reach(other) && !matches.some((match) => match.known === other),
      )
      .sort((a, b) => distance(a, point) - distance(b, point));
    matches.push({
      box,
      known,
      seen: {
        ...names,
        ...targetAt(point, view),
        z: point.z,
        surface: mergedSurface([], point.surface),
        width,
        doubt,
        // A sign lies flat on its wall, and is read only when nothing is in front of it.
        standsOut: point.standsOut || names.text !== null,
        frames: 1,
      },
    });
  }
  return matches;
}

/** Adds a view's detections to the sightings, and returns the sightings that it shows. */
export function noteSightings(sightings: Sighting[], view: DepthView, floor: number): Sighting[] {
  return matchSightings(sightings, view, floor).flatMap(({ seen, known }) => {
    if (known) return Object.assign(known, updated(known, seen));
    if (sightings.length >= MAX_SIGHTINGS) return [];
    const sighting = { id: `D${sightings.length + 1}`, ...seen };
    sightings.push(sighting);
    return sighting;
  });
}

function updated(known: Sighting, seen: Match['seen']): Match['seen'] {
  const isClose = seen.surface.some(({ range }) => range < CORRECTS_WITHIN);
  const kept = isClose ? joinedTo(seen.surface, known.surface) : known.surface;
  const wasMisplaced = kept.length === 0;
  return {
    ...(wasMisplaced || seen.doubt < known.doubt ? seen : known),
    width: Math.max(known.width, seen.width),
    surface: mergedSurface(kept, seen.surface),
    standsOut: seen.standsOut,
    frames: wasMisplaced ? 1 : known.frames + 1,
  };
}

/** The old points that make one unbroken surface with the fresh ones. */
function joinedTo(fresh: Sighting['surface'], old: Sighting['surface']): Sighting['surface'] {
  const joined = new Set(fresh);
  for (const point of joined)
    for (const other of old) if (distance(point, other) < SURFACE.unbroken) joined.add(other);
  return old.filter((point) => joined.has(point));
}

function mergedSurface(old: Sighting['surface'], fresh: Sighting['surface']): Sighting['surface'] {
  const points = [...old, ...fresh].sort((a, b) => a.range - b.range);
  const kept: Sighting['surface'] = [];
  for (const point of points) {
    if (point.range > points[0]!.range + SURFACE.further || kept.length === SURFACE.points) break;
    if (kept.every((other) => distance(other, point) > SURFACE.spacing)) kept.push(point);
  }
  return kept;
}
