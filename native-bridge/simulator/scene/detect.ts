import { fromFrame, intoFrame, type Point } from '../../../src-main/geometry/pose.ts';
import { BACKDROP, Column, type Camera } from './column.ts';
import { LETTER_SHARE } from './lettering.ts';
import { Ray } from './ray.ts';
import { isInSight } from './sight.ts';
import type { Label, Solid } from './solid.ts';
import type { Space } from './space.ts';

export interface Seen extends Label {
  /** In pixels, of which `left` and `top` are the first. */
  box: { left: number; top: number; width: number; height: number };
}

const RANGE = 7;
/** How much further we look, to find the far end of something that starts within range. */
const OVERREACH = 2.5;
/** Radians between sight lines: finer across, since legs and poles are upright. */
const COLUMN_SPACING = 1 / 120;
const ROW_SPACING = 1 / 80;
const LEAST_PIXELS_ACROSS = 7;
/** Of a thing's narrower side, the share that must show for it to be recognised. */
const LEAST_SHARE = 0.16;
const LEAST_LETTER_PIXELS = 6;
/** Letters may be foreshortened to this share of the least height. */
const LEAST_LETTER_ASPECT = 0.7;
const SIGN_PROBES = 12;
/** Enough for a mullion to cross a sign. */
const HIDDEN_PROBES_ALLOWED = 1;

/** The extent of a solid's visible pixels. */
interface Patch {
  left: number;
  right: number;
  top: number;
  bottom: number;
  /** Square metres, as the camera faces them. */
  area: number;
  nearest: number;
}

export function detect(
  space: Space,
  ceiling: number,
  camera: Camera,
  notices: (solid: Solid) => boolean,
): Seen[] {
  const seen: Seen[] = [];
  for (const [solid, patch] of visiblePatches(space, ceiling, camera)) {
    const left = Math.round(patch.left);
    const top = Math.round(patch.top);
    const width = Math.round(patch.right) - left + 1;
    const height = Math.round(patch.bottom) - top + 1;
    const label = solid.label!;
    const recognised =
      label.text === undefined
        ? Math.min(width, height) >= LEAST_PIXELS_ACROSS && showsEnough(solid, patch)
        : isLegible(solid, camera) && isUnobstructed(space, ceiling, solid, camera);
    if (recognised && patch.nearest <= RANGE && notices(solid)) {
      seen.push({ ...label, box: { left, top, width, height } });
    }
  }
  return seen;
}

function visiblePatches(space: Space, ceiling: number, camera: Camera): Map<Solid, Patch> {
  const samples = (pixels: number, spacing: number) =>
    Math.max(2, Math.min(pixels, Math.ceil(pixels / (camera.focal * spacing))));
  const columns = samples(camera.width, COLUMN_SPACING);
  const rows = samples(camera.height, ROW_SPACING);
  const across = (camera.width - 1) / (columns - 1);
  const down = (camera.height - 1) / (rows - 1);
  const solidAngle = (across * down) / camera.focal ** 2;
  const column = new Column(space, ceiling, camera, rows);
  const { ray, surfaces, depths } = column;
  const patches = new Map<Solid, Patch>();

  for (let i = 0; i < columns; i++) {
    const u = i * across;
    column.cast(u, RANGE + OVERREACH);
    if (!meetsLabel(ray)) continue;
    column.resolve();
    const stretch = Math.sqrt(ray.dx ** 2 + ray.dy ** 2);
    for (let row = 0, end = 1; row < rows; row = end++) {
      const surface = surfaces[row]!;
      while (end < rows && surfaces[end] === surface) end++;
      const solid = surface === BACKDROP ? undefined : ray.hits[surface >> 1]!.solid;
      if (!solid?.label) continue;
      let patch = patches.get(solid);
      if (!patch) {
        patch = { left: u, right: u, top: Infinity, bottom: 0, area: 0, nearest: Infinity };
        patches.set(solid, patch);
      }
      patch.right = u;
      patch.top = Math.min(patch.top, row * down);
      patch.bottom = Math.max(patch.bottom, (end - 1) * down);
      patch.area += (end - row) * solidAngle * depths[row]! * depths[end - 1]!;
      patch.nearest = Math.min(patch.nearest, depths[row]! * stretch);
    }
  }
  return patches;
}

function meetsLabel({ hits, count, end }: Ray): boolean {
  for (let i = 0; i < count; i++) if (hits[i]!.solid.label && hits[i]!.near <= end) return true;
  return false;
}

function showsEnough({ bounds }: Solid, { area }: Patch): boolean {
  const narrower = Math.min(bounds.front - bounds.back, bounds.left - bounds.right);
  return area >= LEAST_SHARE * narrower * (bounds.top - bounds.bottom);
}

/** A point on a sign's face, from 0 at the start of its text to 1 at the end. */
function alongText({ pose, bounds }: Solid, share: number): Point {
  const margin = Math.min(bounds.top - bounds.bottom, bounds.left - bounds.right) / 3;
  const y = bounds.right + margin + share * (bounds.left - bounds.right - 2 * margin);
  return fromFrame(pose, { x: bounds.front, y });
}

/** Whether a sign's text is all in the picture, the right way round and big enough. */
function isLegible(sign: Solid, { pose, z, width, height, focal }: Camera): boolean {
  const { top, bottom } = sign.bounds;
  const letter = (top - bottom) * LETTER_SHARE;
  const offAxis = Math.abs((top + bottom) / 2 - z) + letter / 2;
  const ends = [alongText(sign, 0), alongText(sign, 1)] as const;
  const start = intoFrame(pose, ends[0]);
  const end = intoFrame(pose, ends[1]);
  const isInPicture = ({ x, y }: Point) =>
    Math.abs(y) * focal <= (x * width) / 2 && offAxis * focal <= (x * height) / 2;
  // Negative from behind.
  const pixelsAcross = focal * (start.y / start.x - end.y / end.x);
  const letterAcross = (letter * pixelsAcross) / Math.hypot(end.x - start.x, end.y - start.y);
  return (
    isInPicture(start) &&
    isInPicture(end) &&
    (letter * focal) / Math.max(start.x, end.x) >= LEAST_LETTER_PIXELS &&
    letterAcross >= LEAST_LETTER_PIXELS * LEAST_LETTER_ASPECT
  );
}

function isUnobstructed(space: Space, ceiling: number, sign: Solid, camera: Camera): boolean {
  const { pose, z } = camera;
  const eye = { x: pose.x, y: pose.y, z };
  const middle = (sign.bounds.top + sign.bounds.bottom) / 2;
  const ray = new Ray(0, ceiling);
  let hidden = 0;
  for (let probe = 0; probe < SIGN_PROBES; probe++) {
    const point = { ...alongText(sign, probe / (SIGN_PROBES - 1)), z: middle };
    if (!isInSight(space, ray, eye, point, sign)) hidden++;
  }
  return hidden <= HIDDEN_PROBES_ALLOWED;
}
