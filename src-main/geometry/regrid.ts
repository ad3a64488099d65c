import {
  cellAt,
  cellCentre,
  filledGrid,
  isOccupied,
  UNKNOWN,
  type Grid,
  type Lattice,
} from './grid.ts';
import { atOnce, byRows, type Sliced } from './turns.ts';
import { fromFrame, intoFrame, poseIntoFrame, type Point } from './pose.ts';

/** The cells of a lattice, continued past its edges, that cover these points with a margin. */
export function latticeAround(lattice: Lattice, points: readonly Point[], margin: number): Lattice {
  const { origin, resolution } = lattice;
  const local = points.map((point) => intoFrame(origin, point));
  const span = (values: number[]): [number, number] => [
    Math.floor((Math.min(...values) - margin) / resolution + 1e-6),
    Math.ceil((Math.max(...values) + margin) / resolution - 1e-6),
  ];
  const [left, right] = span(local.map(({ x }) => x));
  const [bottom, top] = span(local.map(({ y }) => y));
  const corner = fromFrame(origin, { x: left * resolution, y: bottom * resolution });
  return {
    width: right - left,
    height: top - bottom,
    resolution,
    origin: { ...corner, yaw: origin.yaw },
  };
}

/** Two opposite corners. */
export const cornersOf = ({ origin, width, height, resolution }: Lattice): Point[] => [
  origin,
  fromFrame(origin, { x: width * resolution, y: height * resolution }),
];

export const covers = (outer: Lattice, inner: Lattice): boolean =>
  [0, inner.width * inner.height - 1].every((cell) => cellAt(outer, cellCentre(inner, cell)) >= 0);

/** A grid's cells on a larger, smaller or shifted stretch of the same lattice. */
export function* regridded(grid: Grid, lattice: Lattice, fill = UNKNOWN): Sliced<Grid> {
  const result = filledGrid(lattice, 0);
  const offset = intoFrame(lattice.origin, grid.origin);
  const columns = Math.round(offset.x / grid.resolution);
  const rows = Math.round(offset.y / grid.resolution);
  const first = Math.max(0, -columns);
  const last = Math.min(grid.width, lattice.width - columns);
  yield* byRows(lattice, (row) => {
    const start = row * lattice.width;
    result.cells.fill(fill, start, start + lattice.width);
    if (row < rows || row - rows >= grid.height || first >= last) return;
    const from = (row - rows) * grid.width;
    result.cells.set(grid.cells.subarray(from + first, from + last), start + first + columns);
  });
  return result;
}

/** As `regridded`, for a small stretch. */
export const regrid = (grid: Grid, lattice: Lattice): Grid => atOnce(regridded(grid, lattice));

/** As `regridded`, but the grid itself if it lies there already. */
export function* onto(grid: Grid, lattice: Lattice): Sliced<Grid> {
  return covers(grid, lattice) && covers(lattice, grid) ? grid : yield* regridded(grid, lattice);
}

export function haveSameRow(a: Int8Array, b: Int8Array, width: number, row: number): boolean {
  const rowOf = ({ buffer, byteOffset }: Int8Array) =>
    Buffer.from(buffer, byteOffset + row * width, width);
  return rowOf(a).equals(rowOf(b));
}

/** Draws all that another grid knows over `base`, or over a grown copy if it does not fit. Their lattices may differ. */
export function* overlaid(base: Grid, top: Grid): Sliced<Grid> {
  const corners = [0, top.width].flatMap((column) =>
    [0, top.height].map((row) =>
      fromFrame(top.origin, { x: column * top.resolution, y: row * top.resolution }),
    ),
  );
  const result = yield* onto(base, latticeAround(base, [...cornersOf(base), ...corners], 0));
  const { width, resolution, origin, cells } = result;
  const frame = poseIntoFrame(top.origin, origin);
  const isWhole = (metres: number): boolean =>
    Math.abs(metres / resolution - Math.round(metres / resolution)) < 1e-3;
  // As SLAM's maps usually are, from one to the next.
  if (resolution === top.resolution && frame.yaw === 0 && isWhole(frame.x) && isWhole(frame.y)) {
    const drawn = (yield* onto(top, result)).cells;
    yield* byRows(result, (row) => {
      if (haveSameRow(drawn, cells, width, row)) return;
      for (let cell = row * width; cell < (row + 1) * width; cell++) {
        if (drawn[cell] !== UNKNOWN) cells[cell] = drawn[cell]!;
      }
    });
    return result;
  }
  const scale = resolution / top.resolution;
  const [cos, sin] = [Math.cos(frame.yaw) * scale, Math.sin(frame.yaw) * scale];
  const sampleRow = (row: number): void => {
    let x = frame.x / top.resolution + 0.5 * cos - (row + 0.5) * sin;
    let y = frame.y / top.resolution + 0.5 * sin + (row + 0.5) * cos;
    for (let column = 0; column < width; column++, x += cos, y += sin) {
      if (x < 0 || y < 0 || x >= top.width || y >= top.height) continue;
      const value = top.cells[Math.floor(y) * top.width + Math.floor(x)]!;
      if (value !== UNKNOWN) cells[row * width + column] = value;
    }
  };
  // Sampling may step over a wall that is one cell thick.
  const copyWalls = (row: number): void => {
    for (let cell = row * top.width; cell < (row + 1) * top.width; cell++) {
      const value = top.cells[cell]!;
      if (isOccupied(value)) cells[cellAt(result, cellCentre(top, cell))] = value;
    }
  };
  yield* byRows(result, sampleRow);
  yield* byRows(top, copyWalls);
  return result;
}
