import { bearingTo, distance, headingTo, type Point } from '../geometry/pose.ts';
import type { Vector } from '../geometry/transform.ts';
import { metresAt, type Box, type DepthView, type Viewpoint } from '../robot/robot.ts';
import { FLOOR_HEIGHT } from './mapping.ts';
import { pointAt, projector, type Pixel } from './projection.ts';
import { labelOf, type Sighting } from './sightings.ts';

/** Something that marks a place, with enough of its shape to tell whether it is still there. */
export interface Landmark extends Pick<Sighting, 'kind' | 'colour' | 'text' | 'width'>, Vector {
  /** Such as "red sofa". */
  label: string;
  seenFrom: Point;
  /** Points spread over the side of it that was seen. */
  surface: Vector[];
}

/** What one frame shows where a landmark was. `something` is for the detector to name. */
export type Appearance = 'empty air' | 'something' | 'no good look';

/** A detector is counted on within this many metres, and for a small thing within this many of its widths. */
const RANGE = { metres: 4, widths: 8 };
const SAMPLES_ACROSS = 9;
const POINTS_KEPT = 12;
const LEAST_POINTS = 3;
/** A box also holds the wall behind a thing: only points this near to its own range are of it. */
const THICKNESS = { before: 0.35, behind: 0.1 };
/** Metres by which a pose may be off: across the line of sight, and along it. */
const SLACK = { across: 0.06, along: 0.15 };
/**
 * The share of a landmark that must be in the picture and not hidden, and of that, seen through. Nothing
 * is seen through a thing that is there, while much of a thing that has gone was as good as at the wall.
 */
const SHARE = { shown: 0.5, through: 0.3 };
/** A sign is legible from about as far and as squarely as it has been read, if it is all in the picture. */
const LEGIBLE = { further: 1.2, slack: 0.3, angle: 0.5, margin: 0.05 };

const toCentimetre = (length: number): number => Math.round(length * 100) / 100;
const tidy = ({ x, y, z }: Vector): Vector => ({
  x: toCentimetre(x),
  y: toCentimetre(y),
  z: toCentimetre(z),
});

export const isAlike = (a: Pick<Sighting, 'kind' | 'colour' | 'text'>, b: typeof a): boolean =>
  a.kind === b.kind && a.text === b.text && (a.colour ?? b.colour) === (b.colour ?? a.colour);

/** A sighting as a landmark, from a view that shows it. Null if depth shows too little of it. */
export function landmarkOf(sighting: Sighting, view: DepthView, floor: number): Landmark | null {
  const { width, height } = view.intrinsics;
  const centre = projector(view)(sighting);
  const holdsIt = ({ left, right, top, bottom }: Box): boolean =>
    centre !== null &&
    Math.abs((centre.column + 0.5) / width - (left + right) / 2) <= (right - left) / 2 &&
    Math.abs((centre.row + 0.5) / height - (top + bottom) / 2) <= (bottom - top) / 2;
  const box = view.detections.find((other) => isAlike(other, sighting) && holdsIt(other.box))?.box;
  if (!box) return null;

  const eye = view.transform.translation;
  const range = distance(eye, sighting);
  const step = (low: number, high: number, size: number, i: number): number =>
    Math.floor((low + ((high - low) * (i + 0.5)) / SAMPLES_ACROSS) * size);
  const points: Vector[] = [];
  for (let i = 0; i < SAMPLES_ACROSS; i++) {
    for (let j = 0; j < SAMPLES_ACROSS; j++) {
      const column = step(box.left, box.right, width, i);
      const point = pointAt(view, { column, row: step(box.top, box.bottom, height, j) });
      if (!point || point.z < floor + 2 * FLOOR_HEIGHT) continue;
      const beyond = distance(eye, point) - range;
      if (beyond > -THICKNESS.before && beyond < THICKNESS.behind) points.push(point);
    }
  }
  if (points.length < LEAST_POINTS) return null;
  const count = Math.min(POINTS_KEPT, points.length);
  const surface = Array.from({ length: count }, (_, i) =>
    tidy(points[Math.round((i * (points.length - 1)) / (count - 1))]!),
  );
  const { kind, colour, text } = sighting;
  const seenFrom = { x: toCentimetre(eye.x), y: toCentimetre(eye.y) };
  const breadth = toCentimetre(sighting.width);
  const label = labelOf(sighting);
  return { kind, colour, text, label, ...tidy(sighting), width: breadth, seenFrom, surface };
}

/** Makes a judge of what a view shows where landmarks were. Most are out of it, and cost one distance. */
export function appearanceIn(view: DepthView): (landmark: Landmark) => Appearance {
  const project = projector(view);
  const eye = view.transform.translation;
  return (landmark) => {
    const proven = distance(landmark.seenFrom, landmark);
    const range = Math.min(RANGE.metres, Math.max(RANGE.widths * landmark.width, proven));
    if (distance(eye, landmark) > range) return 'no good look';
    const pixels = landmark.surface.map(project);
    if (landmark.text !== null && !isLegible(landmark, view, pixels)) return 'no good look';
    const shown = pixels
      .map((pixel) => (pixel ? probe(view, pixel) : 'hidden'))
      .filter((found) => found !== 'hidden');
    const least = landmark.text === null ? SHARE.shown * pixels.length : pixels.length;
    if (shown.length < least) return 'no good look';
    const through = shown.filter((found) => found === 'through').length;
    return through >= SHARE.through * shown.length ? 'empty air' : 'something';
  };
}

/** A pixel with no reading says nothing: it may be glass, black or in glare. */
function probe(
  view: DepthView,
  pixel: Pixel & { depth: number },
): 'hidden' | 'surface' | 'through' {
  const { width, fx } = view.intrinsics;
  const [column, row] = [Math.round(pixel.column), Math.round(pixel.row)];
  const reach = Math.ceil((SLACK.across * fx) / pixel.depth);
  const middle = metresAt(view, column, row);
  if (middle < pixel.depth - SLACK.along) return 'hidden';
  for (let x = Math.max(0, column - reach); x <= Math.min(width - 1, column + reach); x++) {
    if (Math.abs(metresAt(view, x, row) - pixel.depth) <= SLACK.along) return 'surface';
  }
  // A flat top seen at a grazing angle can lie wholly between two rows.
  const below = metresAt(view, column, row + 1);
  return below > 0 && below <= pixel.depth + SLACK.along ? 'surface' : 'through';
}

function isLegible(sign: Landmark, view: Viewpoint, pixels: (Pixel | null)[]): boolean {
  const { width, height } = view.intrinsics;
  const eye = view.transform.translation;
  const isWellInside = (share: number): boolean => Math.abs(share - 0.5) < 0.5 - LEGIBLE.margin;
  const facing = { ...sign, yaw: headingTo(sign, sign.seenFrom) };
  return (
    distance(eye, sign) <= LEGIBLE.further * distance(sign.seenFrom, sign) + LEGIBLE.slack &&
    Math.abs(bearingTo(facing, eye)) <= LEGIBLE.angle &&
    pixels.every(
      (pixel) => pixel && isWellInside(pixel.column / width) && isWellInside(pixel.row / height),
    )
  );
}
