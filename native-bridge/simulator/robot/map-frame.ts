import { Refusal } from '../../../src-main/api/errors.ts';
import {
  cellAt,
  cellCentre,
  filledGrid,
  MAX_GRID_CELLS,
  UNKNOWN,
  type Grid,
  type Lattice,
} from '../../../src-main/geometry/grid.ts';
import {
  fromFrame,
  intoFrame,
  ORIGIN,
  poseFromFrame,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { latticeAround } from '../../../src-main/geometry/regrid.ts';

/** Cells along a frame's own axes, given in that frame, that cover a lattice of the world's. */
export function latticeIn(frame: Pose, lattice: Lattice): Lattice {
  const { width, height, resolution, origin } = lattice;
  const corners = [0, width * resolution].flatMap((x) =>
    [0, height * resolution].map((y) => intoFrame(frame, fromFrame(origin, { x, y }))),
  );
  const turned = latticeAround({ ...lattice, origin: ORIGIN }, corners, 0);
  if (turned.width * turned.height <= MAX_GRID_CELLS) return turned;
  throw new Refusal('too_large', `In that frame the map would have over ${MAX_GRID_CELLS} cells.`);
}

/** A grid of the world's, as it would have been mapped from another frame. */
export function gridIn(frame: Pose, grid: Grid): Grid {
  const turned = filledGrid(latticeIn(frame, grid), UNKNOWN);
  const inWorld = { ...turned, origin: poseFromFrame(frame, turned.origin) };
  for (let cell = 0; cell < turned.cells.length; cell++) {
    turned.cells[cell] = grid.cells[cellAt(grid, cellCentre(inWorld, cell))] ?? UNKNOWN;
  }
  return turned;
}
