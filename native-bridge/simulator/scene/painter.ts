import { advance, clamp, intoFrame, type Point } from '../../../src-main/geometry/pose.ts';
import type { World } from '../worlds/world.ts';
import { CEILING, crossings, flooring, lightCovering, type Covering } from './backdrop.ts';
import { BACKDROP, Column, type Camera } from './column.ts';
import type { Picture } from './picture.ts';
import { Ray, type Hit } from './ray.ts';
import type { Block, Rgb } from './solid.ts';
import type { Space } from './space.ts';

/** The heading of the brightest upright faces: askew, so that no two walls of a room match. */
const LIGHT_HEADING = 1.1;
const SKIRTING_HEIGHT = 0.1;
/** How far shade spreads from a corner, in metres. */
const CORNER_SPREAD = 0.45;
const SHADOW = 0.74;
const GLASS_OPACITY = 0.2;

/** Paints one colour picture. */
export class Painter {
  readonly #space: Space;
  readonly #world: World;
  readonly #pictures: ReadonlyMap<string, Picture>;
  readonly #column: Column;
  readonly #cornerProbe: Ray;
  readonly #floors: Covering[];
  readonly #pixels: Uint8ClampedArray;
  /** For each row of the present column: an index into `#floors`, and the light that reaches it. */
  readonly #floorOf: Uint16Array;
  readonly #floorLight: Float64Array;
  readonly #lights: Float64Array;
  readonly #rgb = new Float64Array(3);
  #u = 0;

  constructor(space: Space, world: World, pictures: ReadonlyMap<string, Picture>, camera: Camera) {
    this.#space = space;
    this.#world = world;
    this.#pictures = pictures;
    this.#column = new Column(space, world.ceilingHeight, camera);
    this.#cornerProbe = new Ray(world.ceilingHeight);
    this.#floors = [flooring('grey'), ...world.rooms.map((room) => flooring(room.floorColour))];
    this.#pixels = new Uint8ClampedArray(camera.width * camera.height * 3);
    this.#floorOf = new Uint16Array(camera.height);
    this.#floorLight = new Float64Array(camera.height);
    this.#lights = new Float64Array(camera.height);
  }

  paint(reach: number): Uint8Array {
    const column = this.#column;
    const { surfaces, ray, camera } = column;
    for (this.#u = 0; this.#u < camera.width; this.#u++) {
      column.cast(this.#u, reach);
      column.resolve();
      this.#layFloor();
      for (let row = 0, end = 1; row < camera.height; row = end++) {
        const surface = surfaces[row]!;
        while (end < camera.height && surfaces[end] === surface) end++;
        if (surface === BACKDROP) this.#paintBackdrop(row, end);
        else if (surface & 1) this.#paintLevelFace(ray.hits[surface >> 1]!, row, end);
        else this.#paintUprightFace(ray.hits[surface >> 1]!, row, end);
      }
      this.#tintGlass();
    }
    return new Uint8Array(this.#pixels.buffer);
  }

  /** Finds the room that each row's floor is in, and the shadows of what stands over it. */
  #layFloor(): void {
    const column = this.#column;
    const { ray } = column;
    const rowAt = (depth: number) => column.rowBelow(0, Math.max(depth, 1e-6));
    this.#floorOf.fill(0);
    this.#world.rooms.forEach((room, index) => {
      const depths = crossings(room, ray);
      for (let i = 0; i < depths.length; i += 2) {
        this.#floorOf.fill(index + 1, rowAt(depths[i + 1]!), rowAt(depths[i]!));
      }
    });
    this.#floorLight.fill(1);
    for (let i = 0; i < ray.count; i++) {
      const { part, near, far } = ray.hits[i]!;
      if (part.bottom < 1) this.#floorLight.fill(SHADOW, rowAt(far), rowAt(near));
    }
  }

  #paintBackdrop(first: number, last: number): void {
    const column = this.#column;
    const { depths, ray } = column;
    const horizon = Math.ceil((column.camera.height - 1) / 2);
    const floorOf = this.#floorOf;
    const lights = this.#lights;
    for (let row = first, end = first + 1; row < last; end++) {
      while (end < last && end !== horizon && floorOf[end] === floorOf[row]) end++;
      const isCeiling = row < horizon;
      const covering = isCeiling ? CEILING : this.#floors[floorOf[row]!]!;
      const edge = isCeiling ? this.#ceilingEnd() : ray.end;
      lightCovering(covering, column, row, end, lights);
      for (; row < end; row++) {
        const shade = cornerLight(edge - depths[row]!) * this.#floorLight[row]!;
        this.#put(row, covering.colour, lights[row]! * shade);
      }
    }
  }

  /** Where the ceiling meets a wall, which above a doorway is sooner than the ray ends. */
  #ceilingEnd(): number {
    const { hits, count, end, high } = this.#column.ray;
    let nearest = end;
    for (let i = 0; i < count; i++) {
      if (hits[i]!.part.top >= high) nearest = Math.min(nearest, hits[i]!.near);
    }
    return nearest;
  }

  #paintLevelFace({ part }: Hit, first: number, end: number): void {
    const isTop = part.top < this.#column.camera.z;
    const light = part.finish === 'glow' ? 1 : isTop ? 1.06 : 0.6;
    for (let row = first; row < end; row++) this.#put(row, part.colour, light);
  }

  #paintUprightFace({ solid, part, near }: Hit, first: number, end: number): void {
    const { slopes, ray, camera } = this.#column;
    const { grid } = this.#space;
    const point = ray.at(near);
    const local = intoFrame(solid.pose, point);
    const turn = facingOf(part, local);
    const facing =
      solid === grid?.solid ? grid.facing(ray.at(Math.max(0, near - 0.1))) : solid.pose.yaw + turn;
    const squareness = Math.abs(ray.dx * Math.cos(facing) + ray.dy * Math.sin(facing));
    const daylight = 0.08 * Math.cos(facing - LIGHT_HEADING);

    if (part.finish === 'wall') {
      const light = (0.87 + daylight) * this.#lightBetweenWalls(point, facing);
      for (let row = first; row < end; row++) {
        const z = camera.z + slopes[row]! * near;
        const shade = z < SKIRTING_HEIGHT ? 0.45 : cornerLight(part.top - z) * (0.93 + 0.028 * z);
        this.#put(row, part.colour, light * shade);
      }
      return;
    }

    const picture = part.picture && turn === 0 ? this.#pictures.get(part.picture) : undefined;
    const isGlowing = part.finish === 'glow';
    const lit = 0.8 + daylight + (0.17 * squareness) / Math.sqrt(ray.dx ** 2 + ray.dy ** 2);
    const width = part.left - part.right;
    const height = part.top - part.bottom;
    const fade = Math.min(0.14, height * 0.4);
    const pixel = near / camera.focal;
    const rgb = this.#rgb;
    for (let row = first; row < end; row++) {
      const v = (part.top - camera.z - slopes[row]! * near) / height;
      const light = isGlowing ? 1 : lit * (1.02 - fade * v);
      if (picture) {
        rgb.set(part.colour);
        picture.overlay(
          rgb,
          (local.y - part.right) / width,
          v,
          pixel / squareness / width,
          pixel / height,
        );
        this.#put(row, [rgb[0]!, rgb[1]!, rgb[2]!], light);
      } else {
        this.#put(row, part.colour, light);
      }
    }
  }

  /** Darker towards a corner, found by looking along the wall either way. */
  #lightBetweenWalls(point: Point, facing: number): number {
    const from = advance(point, facing, 0.15);
    const dx = -Math.sin(facing);
    const dy = Math.cos(facing);
    const left = this.#space.cast(this.#cornerProbe.aim(from, dx, dy, CORNER_SPREAD)).end;
    const right = this.#space.cast(this.#cornerProbe.aim(from, -dx, -dy, CORNER_SPREAD)).end;
    return cornerLight(Math.min(left, right));
  }

  #tintGlass(): void {
    const column = this.#column;
    const pixels = this.#pixels;
    for (let i = 0; i < column.ray.count; i++) {
      const { part, near } = column.ray.hits[i]!;
      if (part.finish !== 'clear') continue;
      const end = column.rowBelow(part.bottom, near);
      for (let row = column.rowBelow(part.top, near); row < end; row++) {
        if (column.depths[row]! <= near) continue;
        for (let channel = 0; channel < 3; channel++) {
          const at = (row * column.camera.width + this.#u) * 3 + channel;
          pixels[at] = pixels[at]! + (part.colour[channel]! - pixels[at]!) * GLASS_OPACITY;
        }
      }
    }
  }

  #put(row: number, colour: Rgb, light: number): void {
    const at = (row * this.#column.camera.width + this.#u) * 3;
    this.#pixels[at] = colour[0] * light;
    this.#pixels[at + 1] = colour[1] * light;
    this.#pixels[at + 2] = colour[2] * light;
  }
}

function cornerLight(metresAway: number): number {
  return metresAway >= CORNER_SPREAD
    ? 1
    : 1 - 0.14 * (1 - Math.max(0, metresAway) / CORNER_SPREAD) ** 2;
}

/** The way that a block's outline faces at a point on it, in its own frame: 0 on its flat front. */
function facingOf({ back, front, right, left, radius }: Block, { x, y }: Point): number {
  const inset = Math.max(radius, 1e-6);
  const outX = x - clamp(x, back + inset, front - inset);
  const outY = y - clamp(y, right + inset, left - inset);
  return Math.atan2(outY, outX);
}
