import sharp from 'sharp';

const CHANNELS = 4;

/** An SVG document of this many pixels. Lines have round ends, and no fill unless they ask. */
export const drawing = (width: number, height: number, content: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" fill="none" ` +
  `stroke-linecap="round" stroke-linejoin="round">${content}</svg>`;

/** A drawing kept as running sums, so that any patch averages in one step and far text stays smooth. */
export class Picture {
  readonly #width: number;
  readonly #height: number;
  /** Red, green and blue, each times opacity; then opacity. */
  readonly #sums: Float32Array;

  static async render(svg: string): Promise<Picture> {
    const { data, info } = await sharp(Buffer.from(svg))
      .ensureAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    return new Picture(data, info.width, info.height);
  }

  private constructor(rgba: Buffer, width: number, height: number) {
    this.#width = width;
    this.#height = height;
    const stride = (width + 1) * CHANNELS;
    this.#sums = new Float32Array(stride * (height + 1));
    for (let channel = 0; channel < CHANNELS; channel++) {
      for (let y = 0; y < height; y++) {
        for (let x = 0, run = 0; x < width; x++) {
          const pixel = (y * width + x) * CHANNELS;
          const opacity = rgba[pixel + 3]! / 255;
          run += channel === 3 ? opacity : rgba[pixel + channel]! * opacity;
          const above = y * stride + (x + 1) * CHANNELS + channel;
          this.#sums[above + stride] = this.#sums[above]! + run;
        }
      }
    }
  }

  /** Lays the mean of a patch over `rgb`. Its centre and size are shares of the picture's. */
  overlay(rgb: Float64Array, u: number, v: number, across: number, down: number): void {
    const width = this.#width;
    const height = this.#height;
    const left = Math.min(width - 1, Math.max(0, Math.round((u - across / 2) * width)));
    const right = Math.max(left + 1, Math.min(width, Math.round((u + across / 2) * width)));
    const top = Math.min(height - 1, Math.max(0, Math.round((v - down / 2) * height)));
    const bottom = Math.max(top + 1, Math.min(height, Math.round((v + down / 2) * height)));
    const corner = (top * (width + 1) + left) * CHANNELS;
    const aside = (right - left) * CHANNELS;
    const below = (bottom - top) * (width + 1) * CHANNELS;
    const area = (right - left) * (bottom - top);
    const showing = 1 - this.#sum(corner + 3, aside, below) / area;
    for (let channel = 0; channel < 3; channel++) {
      rgb[channel] = rgb[channel]! * showing + this.#sum(corner + channel, aside, below) / area;
    }
  }

  #sum(corner: number, aside: number, below: number): number {
    const sums = this.#sums;
    return (
      sums[corner]! - sums[corner + aside]! - sums[corner + below]! + sums[corner + aside + below]!
    );
  }
}
