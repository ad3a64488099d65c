import { filledGrid, UNKNOWN, type Grid } from '../geometry/grid.ts';

export type Colour = readonly [red: number, green: number, blue: number];

/** One cell for each square of `stride` cells. The most occupied decides, so that thin walls survive. */
export function coarsened(grid: Grid, stride: number): Grid {
  if (stride <= 1) return grid;
  const [width, height] = [Math.ceil(grid.width / stride), Math.ceil(grid.height / stride)];
  const resolution = grid.resolution * stride;
  const coarse = filledGrid({ width, height, resolution, origin: grid.origin }, UNKNOWN);
  for (let row = 0, cell = 0; row < grid.height; row++) {
    const line = Math.floor(row / stride) * width;
    for (let column = 0; column < grid.width; column++, cell++) {
      const target = line + Math.floor(column / stride);
      coarse.cells[target] = Math.max(coarse.cells[target]!, grid.cells[cell]!);
    }
  }
  return coarse;
}

/** The colour of each occupancy that a known cell can have. */
export function shadesBetween(free: Colour, occupied: Colour): Colour[] {
  return Array.from({ length: 128 }, (_, occupancy): Colour => {
    const channel = (i: 0 | 1 | 2): number =>
      Math.round(free[i] + (occupied[i] - free[i]) * Math.min(1, occupancy / 100));
    return [channel(0), channel(1), channel(2)];
  });
}
