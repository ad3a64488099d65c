import type { Point } from '../../src-main/api/records.ts';

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export const rectangle = (a: Point, b: Point): Point[] => [
  a,
  { x: b.x, y: a.y },
  b,
  { x: a.x, y: b.y },
];

/** The middle of a polygon's widest part at half its height. Its centroid may lie outside it. */
export function pointInside(corners: readonly Point[]): Point {
  const heights = corners.map(({ y }) => y);
  const y = (Math.min(...heights) + Math.max(...heights)) / 2;
  const crossings = corners
    .flatMap((a, index) => {
      const b = corners.at(index - 1)!;
      return a.y > y === b.y > y ? [] : a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
    })
    .sort((a, b) => a - b);

  let widest = { x: corners[0]!.x, width: 0 };
  for (let index = 0; index < crossings.length; index += 2) {
    const width = crossings[index + 1]! - crossings[index]!;
    if (width > widest.width) widest = { x: crossings[index]! + width / 2, width };
  }
  return { x: widest.x, y };
}
