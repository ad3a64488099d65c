import { z } from 'zod';
import { Point } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import type { DepthView, Detection } from '../robot/robot.ts';
import { locateInBox } from './locate.ts';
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
  /** The widest that it has looked, in metres. */
  width: z.number(),
  /** Lower is better: the range of that view, counted higher if the thing was cut off. */
  doubt: z.number(),
});
export type Sighting = z.infer<typeof Sighting>;

/** Views of the same sort of thing are of one thing if they are this near, or overlap in width. */
const SAME_THING = 0.6;
const OVERLAP = 0.7;
const CUT_OFF_DOUBT = 2;
const MAX_SIGHTINGS = 2000;

export const labelOf = ({ kind, colour, text }: Sighting): string =>
  text === null ? `${colour ?? ''} ${kind}`.trim() : `${kind} "${text}"`;

/** Adds a view's detections to the sightings, and returns the sightings that it shows. */
export function noteSightings(sightings: Sighting[], view: DepthView, floor: number): Sighting[] {
  const { x, y } = view.transform.translation;
  const project = projector(view);
  const shown: Sighting[] = [];
  for (const detection of view.detections) {
    const point = locateInBox(view, detection.box, floor);
    if (!point) continue;
    const { kind, colour, text } = detection;
    const doubt = distance({ x, y }, point) + (isCutOff(detection) ? CUT_OFF_DOUBT : 0);
    const { width: columns, fx } = view.intrinsics;
    const depth = project(point)?.depth ?? 0;
    const width = ((detection.box.right - detection.box.left) * columns * depth) / fx;
    const seen = { ...targetAt(point, view), z: point.z, kind, colour, text, doubt };
    const [same] = sightings
      .filter((other) => other.kind === kind && other.colour === colour && other.text === text)
      .filter((other) => !shown.includes(other))
      .filter(
        (other) => distance(other, point) < Math.max(SAME_THING, OVERLAP * (width + other.width)),
      )
      .sort((a, b) => distance(a, point) - distance(b, point));
    if (same) {
      same.width = Math.max(same.width, width);
      shown.push(doubt < same.doubt ? Object.assign(same, seen) : same);
    } else if (sightings.length < MAX_SIGHTINGS) {
      const sighting = { id: `D${sightings.length + 1}`, ...seen, width };
      sightings.push(sighting);
      shown.push(sighting);
    }
  }
  return shown;
}

const isCutOff = ({ box }: Detection): boolean => box.left < 0.01 || box.right > 0.99;
