import type { Place } from '../../src-main/api/records.ts';

export type Side = 'below' | 'above' | 'right' | 'left';

interface Pin {
  place: Place;
  /** Where its label goes, or null if there is no room for one. */
  side: Side | null;
}

/** A centre and a size, in pixels, with y up. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const MOST_PINS = 250;
const DOT = 12;
/** These match `.map-label` in map.css. */
const LABEL = { font: '600 11px system-ui', widest: 140, height: 15, padding: 10, gap: 8 };

const ruler = new OffscreenCanvas(0, 0).getContext('2d')!;
ruler.font = LABEL.font;

const overlap = (a: Box, b: Box): boolean =>
  Math.abs(a.x - b.x) * 2 < a.width + b.width && Math.abs(a.y - b.y) * 2 < a.height + b.height;

function labelBoxes(name: string, { x, y }: Box): [Side, Box][] {
  const width = Math.min(LABEL.widest, ruler.measureText(name).width + LABEL.padding);
  const { height, gap } = LABEL;
  return [
    ['below', { x, y: y - gap - height / 2, width, height }],
    ['above', { x, y: y + gap + height / 2, width, height }],
    ['right', { x: x + gap + width / 2, y, width, height }],
    ['left', { x: x - gap - width / 2, y, width, height }],
  ];
}

/** Gives out dots and then labels so that none overlap. Earlier places are served first. */
export function layOutPins(places: readonly Place[], pixelsPerMetre: number): Pin[] {
  const dots: { place: Place; box: Box }[] = [];
  for (const place of places) {
    const box = {
      x: place.x * pixelsPerMetre,
      y: place.y * pixelsPerMetre,
      width: DOT,
      height: DOT,
    };
    if (!dots.some((dot) => overlap(dot.box, box))) dots.push({ place, box });
    if (dots.length === MOST_PINS) break;
  }

  const taken = dots.map((dot) => dot.box);
  return dots.map(({ place, box }) => {
    const room = labelBoxes(place.name, box).find(
      ([, label]) => !taken.some((other) => overlap(other, label)),
    );
    if (room) taken.push(room[1]);
    return { place, side: room?.[0] ?? null };
  });
}
