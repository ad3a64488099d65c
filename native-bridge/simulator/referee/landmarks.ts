import { advance, between, distance, type Point } from '../../../src-main/geometry/pose.ts';
import type { Scene } from '../scene/scene.ts';
import { distanceTo, furnitureFootprint } from '../worlds/footprint.ts';
import type { World } from '../worlds/world.ts';
import { labelOf } from './objective.ts';

/** Further than this from a spot, a thing does not mark it. */
const BESIDE = 1.2;
/** A doorway on the way marks a corner better than furniture that is a little nearer. */
const DOORWAY_BONUS = 0.5;

/** What somebody at `eye` would call a spot, such as "doorway": null if they see nothing beside it. */
export function landmarkAt(world: World, scene: Scene, spot: Point, eye: Point): string | null {
  const doorways = world.doors
    .filter(({ locked }) => !locked)
    .map(({ from, to }) => between(from, to, 0.5))
    .map((middle) => ({
      label: 'doorway',
      gap: distance(middle, spot) - DOORWAY_BONUS,
      shows: () => scene.showsFloor(between(middle, eye, 0.15 / distance(middle, eye)), eye),
    }));
  const pieces = world.furniture
    .filter(({ kind }) => kind !== 'box')
    .map((piece) => ({
      label: labelOf(piece),
      gap: distanceTo(furnitureFootprint(piece), spot),
      shows: () => scene.shows(piece, eye),
    }));
  const signs = world.signs.map((sign) => ({
    label: 'sign',
    gap: distance(sign, spot),
    shows: () => scene.showsFloor(advance(sign, sign.yaw, 0.3), eye),
  }));
  const nearest = [...doorways, ...pieces, ...signs]
    .filter(({ gap }) => gap < BESIDE)
    .sort((a, b) => a.gap - b.gap)
    .find(({ shows }) => shows());
  return nearest?.label ?? null;
}
