import { clamp, distanceToSegment, type Point } from '../../geometry/pose.ts';
import type { Colour } from '../coarse-map.ts';

/** The console's dark theme. */
export const INK = {
  surface: [22, 25, 31],
  canvas: [13, 15, 19],
  line: [65, 72, 86],
  free: [32, 37, 47],
  wall: [92, 104, 127],
  text: [232, 234, 239],
  muted: [156, 165, 181],
  blue: [133, 165, 255],
  robot: [61, 102, 236],
  green: [84, 207, 167],
  amber: [246, 193, 92],
  red: [255, 146, 140],
  white: [255, 255, 255],
} as const satisfies Record<string, Colour>;

export interface Size {
  width: number;
  height: number;
}

/** From its top left corner. */
export type Box = Point & Size;

/** How much of each pixel is inked, from 0 to 255. */
export type Stencil = Size & { cover: Uint8Array };

/** RGB pixels, with the few ways of drawing on them that a video needs. Edges are smoothed. */
export class Canvas implements Size {
  readonly width: number;
  readonly height: number;
  readonly pixels: Buffer;

  constructor({ width, height }: Size, content: Colour | Buffer) {
    this.width = width;
    this.height = height;
    this.pixels = Buffer.alloc(3 * width * height, Uint8Array.from(content));
  }

  fill({ x, y, width, height }: Box, colour: Colour): void {
    this.paste(new Canvas({ width, height }, colour), { x, y });
  }

  /** It must fit. */
  paste({ width, height, pixels }: Canvas, { x, y }: Point): void {
    for (let row = 0; row < height; row++) {
      const from = 3 * row * width;
      pixels.copy(this.pixels, 3 * ((y + row) * this.width + x), from, from + 3 * width);
    }
  }

  print({ width, height, cover }: Stencil, at: Point, colour: Colour): void {
    const [left, top] = [Math.round(at.x), Math.round(at.y)];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++)
        this.tint(left + column, top + row, colour, cover[row * width + column]! / 255);
    }
  }

  /** A line with round ends, which from a point to itself is a disc. */
  stroke(from: Point, to: Point, radius: number, colour: Colour, opacity = 1): void {
    const span = (a: number, b: number, size: number) => ({
      first: Math.max(0, Math.floor(Math.min(a, b) - radius - 1)),
      last: Math.min(size - 1, Math.ceil(Math.max(a, b) + radius + 1)),
    });
    const [across, down] = [span(from.x, to.x, this.width), span(from.y, to.y, this.height)];
    for (let y = down.first; y <= down.last; y++) {
      for (let x = across.first; x <= across.last; x++) {
        const inside = radius + 0.5 - distanceToSegment({ x, y }, from, to);
        this.tint(x, y, colour, opacity * clamp(inside, 0, 1));
      }
    }
  }

  disc(centre: Point, radius: number, colour: Colour, opacity = 1): void {
    this.stroke(centre, centre, radius, colour, opacity);
  }

  tint(x: number, y: number, colour: Colour, opacity: number): void {
    if (opacity === 0 || x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    for (let channel = 0, i = 3 * (y * this.width + x); channel < 3; channel++, i++)
      this.pixels[i] = Math.round(this.pixels[i]! + (colour[channel]! - this.pixels[i]!) * opacity);
  }
}
