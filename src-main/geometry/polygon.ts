import type { Lattice } from './grid.ts';
import { distanceToSegment, intoFrame, type Point } from './pose.ts';

/** Its corners in order, the last joined to the first. */
export type Polygon = readonly Point[];

const edgesOf = (polygon: Polygon): [Point, Point][] =>
  polygon.map((corner, i) => [corner, polygon[(i + 1) % polygon.length]!]);

/** By the winding number, so that an outline drawn over itself leaves no holes. */
export function contains(polygon: Polygon, { x, y }: Point): boolean {
  let winding = 0;
  for (const [a, b] of edgesOf(polygon)) {
    const crosses = a.y > y !== b.y > y && x < a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
    if (crosses) winding += Math.sign(b.y - a.y);
  }
  return winding !== 0;
}

/** Zero inside it. */
export const distanceToPolygon = (point: Point, polygon: Polygon): number =>
  contains(polygon, point)
    ? 0
    : Math.min(...edgesOf(polygon).map((edge) => distanceToSegment(point, ...edge)));

/** Every cell that a polygon touches, however thin it is. Some come more than once. */
export function* cellsUnder(lattice: Lattice, polygon: Polygon): Generator<number> {
  const { width, height, resolution, origin } = lattice;
  const edges = edgesOf(
    polygon
      .map((corner) => intoFrame(origin, corner))
      .map(({ x, y }) => ({ x: x / resolution, y: y / resolution })),
  );
  const xAt = ([a, b]: [Point, Point], y: number): number =>
    a.x + ((y - a.y) / (b.y - a.y)) * (b.x - a.x);
  const heights = edges.map(([{ y }]) => y);
  const lastRow = Math.min(height - 1, Math.max(...heights));

  for (let row = Math.max(0, Math.floor(Math.min(...heights))); row <= lastRow; row++) {
    const spans: [number, number][] = [];
    const crossings: { x: number; sense: number }[] = [];
    for (const edge of edges) {
      const [a, b] = edge;
      const [low, high] = [
        Math.max(row, Math.min(a.y, b.y)),
        Math.min(row + 1, Math.max(a.y, b.y)),
      ];
      if (low <= high) spans.push(a.y === b.y ? [a.x, b.x] : [xAt(edge, low), xAt(edge, high)]);
      if (a.y > row + 0.5 !== b.y > row + 0.5)
        crossings.push({ x: xAt(edge, row + 0.5), sense: Math.sign(b.y - a.y) });
    }
    let winding = 0;
    crossings
      .sort((a, b) => a.x - b.x)
      .forEach(({ x, sense }, i) => {
        winding += sense;
        if (winding !== 0) spans.push([x, crossings[i + 1]!.x]);
      });
    for (const span of spans) {
      const last = Math.min(width - 1, Math.max(...span));
      for (let column = Math.max(0, Math.floor(Math.min(...span))); column <= last; column++) {
        yield row * width + column;
      }
    }
  }
}
