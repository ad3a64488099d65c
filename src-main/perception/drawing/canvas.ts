import sharp from 'sharp';
import { clamp, distanceToSegment, type Point } from '../../geometry/pose.ts';

export const JPEG = { quality: 82, chromaSubsampling: '4:4:4' } as const;

/** A small picture with transparency: four bytes a pixel. */
export interface Sprite {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/**
 * Marks drawn straight on to a picture's pixels. Laying an SVG over the whole picture looks the
 * same, and costs several times as much as encoding it.
 */
export class Canvas {
  readonly width: number;
  readonly height: number;
  /** Three bytes a pixel. */
  readonly #pixels: Uint8Array;

  constructor(pixels: Uint8Array, width: number, height: number) {
    this.#pixels = pixels;
    this.width = width;
    this.height = height;
  }

  static async of(jpeg: Buffer, width: number, height: number): Promise<Canvas> {
    const pixels = await sharp(jpeg).resize(width, height, { fit: 'fill' }).raw().toBuffer();
    return new Canvas(pixels, width, height);
  }

  /** With round ends, so that one of no length is a dot. `colour` is as `#rrggbb`. */
  line(from: Point, to: Point, colour: string, thickness: number): void {
    const rgb = Buffer.from(colour.slice(1), 'hex');
    const reach = thickness / 2 + 0.5;
    const span = (a: number, b: number, size: number): [number, number] => [
      Math.max(0, Math.floor(Math.min(a, b) - reach)),
      Math.min(size - 1, Math.floor(Math.max(a, b) + reach)),
    ];
    const [left, right] = span(from.x, to.x, this.width);
    const [top, bottom] = span(from.y, to.y, this.height);
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const cover = clamp(reach - distanceToSegment({ x: x + 0.5, y: y + 0.5 }, from, to), 0, 1);
        if (cover > 0) this.#blend(x, y, rgb, 0, cover);
      }
    }
  }

  lines(points: readonly Point[], colour: string, thickness: number): void {
    for (let i = 1; i < points.length; i++)
      this.line(points[i - 1]!, points[i]!, colour, thickness);
  }

  stamp({ width, height, pixels }: Sprite, corner: Point): void {
    const [left, top] = [Math.round(corner.x), Math.round(corner.y)];
    for (let y = Math.max(0, -top); y < Math.min(height, this.height - top); y++) {
      for (let x = Math.max(0, -left); x < Math.min(width, this.width - left); x++) {
        const from = 4 * (y * width + x);
        this.#blend(left + x, top + y, pixels, from, pixels[from + 3]! / 255);
      }
    }
  }

  jpeg(): Promise<Buffer> {
    const raw = { width: this.width, height: this.height, channels: 3 } as const;
    return sharp(this.#pixels, { raw }).jpeg(JPEG).toBuffer();
  }

  #blend(x: number, y: number, rgb: Uint8Array, from: number, share: number): void {
    const pixels = this.#pixels;
    const at = 3 * (y * this.width + x);
    for (let channel = 0; channel < 3; channel++) {
      const under = pixels[at + channel]!;
      pixels[at + channel] = under + (rgb[from + channel]! - under) * share + 0.5;
    }
  }
}
