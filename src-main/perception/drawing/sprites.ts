import sharp from 'sharp';
import type { Sprite } from './canvas.ts';

const MOST_KEPT = 500;

const kept = new Map<string, Promise<Sprite>>();

/** Draws some SVG, with a pixel to spare all round. The same few labels come up at every decision. */
export function spriteOf(shapes: string, width: number, height: number): Promise<Sprite> {
  const size = { width: Math.ceil(width) + 2, height: Math.ceil(height) + 2 };
  const frame = `xmlns="http://www.w3.org/2000/svg" width="${size.width}" height="${size.height}"`;
  const pen = 'fill="none" stroke-linecap="round" stroke-linejoin="round"';
  const svg = `<svg ${frame} ${pen}><g transform="translate(1 1)">${shapes}</g></svg>`;
  const sprite =
    kept.get(svg) ??
    sharp(Buffer.from(svg))
      .raw()
      .toBuffer()
      .then((pixels) => ({ ...size, pixels }));
  // The newest is last, and the first is the one to forget.
  kept.delete(svg);
  kept.set(svg, sprite);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
  return sprite;
}
