import { z } from 'zod';
import { Point } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import type { DepthView, Detection } from '../robot/robot.ts';
import { locateInBox } from './locate.ts';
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
  /** Lower is better: the range of that view, counted higher if the thing was cut off. */
  doubt: z.number(),
});
export type Sighting = z.infer<typeof Sighting>;

/** Two views of the same sort of thing within this distance are of one thing. */
const SAME_THING = 1.2;
const CUT_OFF_DOUBT = 2;
const MAX_SIGHTINGS = 2000;

export const labelOf = ({ kind, colour, text }: Sighting): string =>
  text === null ? `${colour ?? ''} ${kind}`.trim() : `${kind} "${text}"`;

/** Adds a view's detections to the sightings, and returns the sightings that it shows. */
export function noteSightings(sightings: Sighting[], view: DepthView, floor: number): Sighting[] {
  const { x, y } = view.transform.translation;
  const shown: Sighting[] = [];
  for (const detection of view.detections) {
    const point = locateInBox(view, detection.box, floor);
    if (!point) continue;
    const { kind, colour, text } = detection;
    const doubt = distance({ x, y }, point) + (isCutOff(detection) ? CUT_OFF_DOUBT : 0);
    const seen = { ...targetAt(point, view), z: point.z, kind, colour, text, doubt };
    const [same] = sightings
      .filter((other) => other.kind === kind && other.colour === colour && other.text === text)
      .filter((other) => !shown.includes(other) && distance(other, point) < SAME_THING)
      .sort((a, b) => distance(a, point) - distance(b, point));
    if (same) {
      shown.push(doubt < same.doubt ? Object.assign(same, seen) : same);
    } else if (sightings.length < MAX_SIGHTINGS) {
      const sighting = { id: `D${sightings.length + 1}`, ...seen };
      sightings.push(sighting);
      shown.push(sighting);
    }
  }
  return shown;
}

const isCutOff = ({ box }: Detection): boolean => box.left < 0.01 || box.right > 0.99;
