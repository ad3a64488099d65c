import type { Pose } from '../../../src-main/geometry/pose.ts';
import { Ray } from './ray.ts';
import type { Space } from './space.ts';

/** A level pinhole camera. Whole pixel coordinates are pixel centres, as in ROS. */
export interface Camera {
  pose: Pose;
  z: number;
  width: number;
  height: number;
  /** In pixels. */
  focal: number;
}

/** In `surfaces`, the floor or the ceiling. */
export const BACKDROP = -1;

/**
 * One column of a camera's picture at a time. The camera is level and every part is upright, so
 * one ray across the floor plan finds all that a column shows, each face as a run of rows.
 */
export class Column {
  readonly camera: Camera;
  readonly ray: Ray;
  /** For each row, the metres ahead of the camera of what it shows. */
  readonly depths: Float64Array;
  /** For each row, twice the index of the hit that it shows, plus 1 for a top or an underside. */
  readonly surfaces: Int32Array;
  /** For each row, the metres that its sight line rises in each metre ahead. */
  readonly slopes: Float64Array;
  readonly #space: Space;
  readonly #backdrop: Float64Array;
  readonly #focal: number;
  readonly #horizon: number;
  readonly #cos: number;
  readonly #sin: number;

  /** Fewer `rows` than the camera has are spread evenly from its first to its last. */
  constructor(space: Space, ceiling: number, camera: Camera, rows = camera.height) {
    this.camera = camera;
    this.ray = new Ray(0, ceiling);
    this.depths = new Float64Array(rows);
    this.surfaces = new Int32Array(rows);
    this.#space = space;
    this.#focal =
      rows === camera.height ? camera.focal : (camera.focal * (rows - 1)) / (camera.height - 1);
    this.#horizon = (rows - 1) / 2;
    this.#cos = Math.cos(camera.pose.yaw);
    this.#sin = Math.sin(camera.pose.yaw);
    this.slopes = this.depths.map((_, row) => (this.#horizon - row) / this.#focal);
    this.#backdrop = this.slopes.map((slope) =>
      Math.abs((slope > 0 ? ceiling - camera.z : camera.z) / slope),
    );
  }

  /** Casts the ray of pixel column `u`, as far as `reach` metres ahead. */
  cast(u: number, reach: number): void {
    const { pose, width, focal } = this.camera;
    const left = ((width - 1) / 2 - u) / focal;
    const dx = this.#cos - this.#sin * left;
    const dy = this.#sin + this.#cos * left;
    this.#space.cast(this.ray.aim(pose, dx, dy, reach));
  }

  /** Works out what each row shows of the last cast. */
  resolve(): void {
    const { depths, surfaces, slopes, ray } = this;
    const eye = this.camera.z;
    depths.set(this.#backdrop);
    surfaces.fill(BACKDROP);
    for (let hit = 0; hit < ray.count; hit++) {
      const { part, near, far } = ray.hits[hit]!;
      if (near > ray.end || part.finish === 'clear') continue;
      const first = this.rowBelow(part.top, near);
      const last = this.rowBelow(part.bottom, near);
      for (let row = first; row < last; row++) {
        if (near > depths[row]!) continue;
        depths[row] = near;
        surfaces[row] = 2 * hit;
      }
      const fromAbove = part.top < eye;
      if (!fromAbove && part.bottom <= eye) continue;
      const rise = (fromAbove ? part.top : part.bottom) - eye;
      const end = fromAbove ? first : this.rowBelow(part.bottom, far);
      for (let row = fromAbove ? this.rowBelow(part.top, far) : last; row < end; row++) {
        const depth = rise / slopes[row]!;
        if (depth > depths[row]!) continue;
        depths[row] = depth;
        surfaces[row] = 2 * hit + 1;
      }
    }
  }

  /** The first row that passes below height `z` at `depth`; one past the last if none does. */
  rowBelow(z: number, depth: number): number {
    const row = Math.ceil(this.#horizon - (this.#focal * (z - this.camera.z)) / depth);
    return row > this.depths.length ? this.depths.length : row > 0 ? row | 0 : 0;
  }
}
