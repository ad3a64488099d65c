import { ownTurn } from '../../geometry/turns.ts';
import type { Candidate } from '../../api/records.ts';
import type { Vector } from '../../geometry/transform.ts';
import { metresAt } from '../../robot/robot.ts';
import { rescaled, type Frame } from '../frame.ts';
import { projector, type Pixel } from '../projection.ts';
import { matchSightings, type Sighting } from '../sightings.ts';
import { Canvas } from './canvas.ts';
import { candidateFill, INK, Overlay } from './marks.ts';

/** A spot is hidden if the camera sees something this much nearer in its direction. */
const HIDDEN_BY = 0.35;
const DETECTIONS_MARKED = 8;

export interface ViewMarks {
  candidates: readonly Candidate[];
  sightings: readonly Sighting[];
  floor: number;
}

/** A view with its name, the candidates on the floor that it shows, and its detections' ids. */
export async function drawView(
  frame: Frame,
  { candidates, sightings, floor }: ViewMarks,
): Promise<Buffer> {
  const { width, height, picture } = frame;
  const canvas = await Canvas.of(picture.jpeg, width, height);
  await ownTurn();
  const overlay = new Overlay(canvas);
  overlay.label(frame.name.toUpperCase(), 6 + frame.name.length * 7, 14, {
    size: 13,
    fill: INK.dark,
    ink: INK.white,
  });

  for (const candidate of candidates) {
    const pixel = whereShown(frame, { x: candidate.x, y: candidate.y, z: floor });
    if (pixel)
      overlay.label(candidate.id, pixel.column, pixel.row, {
        size: 16,
        fill: candidateFill(candidate),
      });
  }
  const matches = frame.depth ? matchSightings(sightings, frame.depth, floor) : [];
  for (const { box, known } of matches
    .sort((a, b) => a.seen.doubt - b.seen.doubt)
    .slice(0, DETECTIONS_MARKED)) {
    if (!known) continue;
    const [left, right, top] = [box.left * width, box.right * width, box.top * height];
    const bottom = box.bottom * height;
    // prettier-ignore
    const corners = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]] as const;
    canvas.lines(
      corners.map(([x, y]) => ({ x, y })),
      INK.detection,
      1,
    );
    // Above the thing, so as to hide neither it nor a sign's words.
    overlay.label(known.id, (left + right) / 2, top - 10, { size: 11, fill: INK.detection });
  }
  return overlay.jpeg();
}

/** Null for a spot that is outside the view or hidden: a mark on a wall would seem to be before it. */
function whereShown(frame: Frame, spot: Vector): Pixel | null {
  const viewpoint = frame.depth ?? frame.picture;
  const pixel = projector(viewpoint)(spot);
  if (!pixel) return null;
  const seen =
    frame.depth && metresAt(frame.depth, Math.round(pixel.column), Math.round(pixel.row));
  if (seen && seen < pixel.depth * 0.95 - HIDDEN_BY) return null;
  return rescaled(pixel, viewpoint.intrinsics, frame);
}
