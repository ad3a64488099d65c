import type { Point, Pose } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import type { Furniture, World } from '../worlds/world.ts';
import { Doorway, signSolid, wallSolid } from './architecture.ts';
import { Column, type Camera } from './column.ts';
import { detect, type Seen } from './detect.ts';
import { ExtrudedGrid } from './extruded-grid.ts';
import { furnitureSolid } from './furniture/models.ts';
import { Painter } from './painter.ts';
import { Picture } from './picture.ts';
import { Ray } from './ray.ts';
import { isInSight, probesOf } from './sight.ts';
import type { Solid } from './solid.ts';
import { Space } from './space.ts';

export type { Camera, Seen };

/** Metres. A 16-bit depth in millimetres cannot say much more. */
const SIGHT = 60;

/** A world as the robot meets it. Every sensor, and collision, works from the same parts. */
export class Scene {
  readonly #world: World;
  readonly #space: Space;
  readonly #doorways: Doorway[];
  readonly #pictures: ReadonlyMap<string, Picture>;
  readonly #pieces: ReadonlyMap<Furniture, Solid>;

  static async build(world: World): Promise<Scene> {
    const { walls, doors, furniture, signs, grid, ceilingHeight } = world;
    const doorways = doors.map((door) => new Doorway(door, walls, ceilingHeight));
    const pieces = new Map(furniture.map((piece) => [piece, furnitureSolid(piece)]));
    const solids = [
      ...walls.map((wall) => wallSolid(wall, ceilingHeight)),
      ...doorways.flatMap(({ frame, leaf }) => [frame, leaf]),
      ...pieces.values(),
      ...signs.map(signSolid),
    ];
    const parts = solids.flatMap((solid) => solid.parts);
    const pictures = new Map<string, Picture>();
    for (const svg of new Set(parts.flatMap(({ picture }) => picture ?? []))) {
      pictures.set(svg, await Picture.render(svg));
    }
    const space = new Space(solids, grid && new ExtrudedGrid(grid, ceilingHeight));
    return new Scene(world, space, doorways, pictures, pieces);
  }

  private constructor(
    world: World,
    space: Space,
    doorways: Doorway[],
    pictures: ReadonlyMap<string, Picture>,
    pieces: ReadonlyMap<Furniture, Solid>,
  ) {
    this.#pieces = pieces;
    this.#world = world;
    this.#space = space;
    this.#doorways = doorways;
    this.#pictures = pictures;
  }

  /** The same building and doors, for one robot: what is added to it shows in no other. */
  fork(): Scene {
    return new Scene(this.#world, this.#space.fork(), this.#doorways, this.#pictures, this.#pieces);
  }

  /** Adds something that may move. */
  add(solid: Solid): void {
    this.#space.moving.push(solid);
  }

  /** From 0 for shut to 1 for open. */
  setDoor(name: string, openness: number): void {
    for (const doorway of this.#doorways) if (doorway.name === name) doorway.slide(openness);
  }

  /** Metres to the nearest thing that the robot could touch, at most `reach`; 0 inside one. */
  clearance(point: Point, reach: number): number {
    return this.#space.clearance(point, reach, BODY.height);
  }

  /** Whether the middle of any part of a piece shows from a spot, at the cameras' height. */
  shows(piece: Furniture, { x, y }: Point): boolean {
    const solid = this.#pieces.get(piece)!;
    const eye = { x, y, z: BODY.cameraHeight };
    const ray = new Ray(0, this.#world.ceilingHeight);
    return probesOf(solid).some((probe) => isInSight(this.#space, ray, eye, probe, solid));
  }

  /** Whether a robot standing on one spot would show from another. */
  showsFloor(spot: Point, { x, y }: Point): boolean {
    const z = BODY.cameraHeight;
    return isInSight(
      this.#space,
      new Ray(0, this.#world.ceilingHeight),
      { x, y, z },
      { ...spot, z },
    );
  }

  /** Ranges at height `z` round a full turn, from straight behind; Infinity for no return. */
  scan(pose: Pose, z: number, beams: number, range: number): Float32Array {
    const ranges = new Float32Array(beams);
    const ray = new Ray(z);
    for (let beam = 0; beam < beams; beam++) {
      const heading = pose.yaw + ((2 * beam) / beams - 1) * Math.PI;
      const { end } = this.#space.cast(ray.aim(pose, Math.cos(heading), Math.sin(heading), range));
      ranges[beam] = end < range ? end : Infinity;
    }
    return ranges;
  }

  /** Millimetres along the optical axis, or 0 for nothing in sight. */
  depth(camera: Camera): Uint16Array {
    const { width, height } = camera;
    const image = new Uint16Array(width * height);
    const column = new Column(this.#space, this.#world.ceilingHeight, camera);
    for (let u = 0; u < width; u++) {
      column.cast(u, SIGHT);
      column.resolve();
      for (let row = 0; row < height; row++) {
        const depth = column.depths[row]!;
        if (depth < SIGHT) image[row * width + u] = depth * 1000 + 0.5;
      }
    }
    return image;
  }

  /** Three bytes a pixel: red, green and blue. */
  colour(camera: Camera): Uint8Array {
    return new Painter(this.#space, this.#world, this.#pictures, camera).paint(SIGHT);
  }

  /** The furniture, shut doors and legible signs that a camera really shows. */
  detect(camera: Camera, notices: (solid: Solid) => boolean = () => true): Seen[] {
    return detect(this.#space, this.#world.ceilingHeight, camera, notices);
  }
}
