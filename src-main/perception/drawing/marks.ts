import type { Candidate } from '../../api/records.ts';
import { clamp, type Point } from '../../geometry/pose.ts';
import { GLYPHS } from '../../geometry/stroke-font.ts';
import type { Canvas, Sprite } from './canvas.ts';
import { spriteOf } from './sprites.ts';

/** The same on the views and on the map. The Navigator's instructions name these colours. */
export const INK = {
  dark: '#14181f',
  white: '#ffffff',
  robot: '#1f5fe0',
  detection: '#7fe9ff',
  place: '#8b2fc9',
  closedDoor: '#e02424',
} as const;

const CANDIDATE_FILLS = { unexplored: '#ffd60a', new: '#5ee07a', visited: '#c9ced6' } as const;
const POINTED_FILL = '#ff8ad8';
const LETTER_GAP = 2.6;

export const candidateFill = ({ kind, state }: Candidate): string =>
  kind === 'pointed' ? POINTED_FILL : CANDIDATE_FILLS[state];

interface Rectangle {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Marks to lay over a picture. A label steps aside from those placed before it, on a leader line. */
export class Overlay {
  readonly #canvas: Canvas;
  readonly #taken: Rectangle[] = [];
  readonly #stamps: { sprite: Promise<Sprite>; corner: Point }[] = [];

  constructor(canvas: Canvas) {
    this.#canvas = canvas;
  }

  /** Some SVG, whose origin is the rectangle's corner. It goes over every line. */
  shape(svg: string, { left, top, width, height }: Rectangle): void {
    this.#stamps.push({
      sprite: spriteOf(svg, width, height),
      corner: { x: left - 1, y: top - 1 },
    });
  }

  /** Keeps labels off a spot. */
  reserve(x: number, y: number, radius: number): void {
    this.#taken.push({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius });
  }

  /** Text with capitals `size` pixels high, on a plate centred as near to a spot as there is room. */
  label(
    text: string,
    x: number,
    y: number,
    style: { size: number; fill: string; ink?: string },
  ): void {
    const { size, fill, ink = INK.dark } = style;
    const scale = size / 10;
    const letters = lettered(text);
    const plate = this.#freeSpot(x, y, letters.width * scale + size * 0.8, size * 1.7);
    const { left, top, width, height } = plate;
    this.#taken.push(plate);
    if (x < left || x > left + width || y < top || y > top + height) {
      const spot = { x, y };
      this.#canvas.line(spot, { x: left + width / 2, y: top + height / 2 }, fill, 2);
      this.#canvas.line(spot, spot, INK.dark, 9);
      this.#canvas.line(spot, spot, fill, 7);
    }
    this.shape(
      `<rect width="${width}" height="${height}" rx="4" fill="${fill}" stroke="${INK.dark}"/>` +
        `<g transform="translate(${size * 0.4} ${size * 0.35}) scale(${scale})" stroke="${ink}" stroke-width="1.7">${letters.svg}</g>`,
      plate,
    );
  }

  async jpeg(): Promise<Buffer> {
    for (const { sprite, corner } of this.#stamps) this.#canvas.stamp(await sprite, corner);
    return this.#canvas.jpeg();
  }

  #freeSpot(x: number, y: number, width: number, height: number): Rectangle {
    // Sideways first: in a view, higher or lower reads as further or nearer.
    const steps = [0, -1, 1, -2, 2].flatMap((down) =>
      [0, 1, -1].map((across) => [across, down] as const),
    );
    const spots = steps.map(([across, down]) => ({
      left: clamp(x - width / 2 + across * (width + 8), 1, this.#canvas.width - width - 1),
      top: clamp(y - height / 2 + down * (height + 8), 1, this.#canvas.height - height - 1),
      width,
      height,
    }));
    return spots.find((spot) => !this.#taken.some((other) => overlap(spot, other))) ?? spots[0]!;
  }
}

const overlap = (a: Rectangle, b: Rectangle): boolean =>
  a.left < b.left + b.width &&
  b.left < a.left + a.width &&
  a.top < b.top + b.height &&
  b.top < a.top + a.height;

/** As paths, so that labels need no font on the machine and no text ever becomes markup. */
function lettered(text: string): { svg: string; width: number } {
  let svg = '';
  let pen = 0;
  for (const letter of text) {
    const [width, path] = GLYPHS[letter] ?? GLYPHS['?']!;
    svg += `<path transform="translate(${pen} 0)" d="${path}"/>`;
    pen += width + LETTER_GAP;
  }
  return { svg, width: pen - LETTER_GAP };
}
