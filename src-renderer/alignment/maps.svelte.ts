import type { PackedGrid, Point, Pose } from '../../src-main/api/records.ts';
import { unpackGrid, type Grid } from '../map/grid.ts';

const OCCUPIED = 65;

/** Follows a packed map. Make it while a component starts. */
export function unpacked(packed: () => PackedGrid | null | undefined) {
  let grid = $state.raw<Grid | null>();
  $effect(() => {
    const wanted = packed();
    let newest = true;
    if (wanted) void unpackGrid(wanted).then((next) => newest && (grid = next));
    else grid = wanted;
    return () => (newest = false);
  });
  return {
    get value() {
      return grid;
    },
  };
}

export function fromFrame(frame: Pose, { x, y }: Point): Point {
  const [cos, sin] = [Math.cos(frame.yaw), Math.sin(frame.yaw)];
  return { x: frame.x + x * cos - y * sin, y: frame.y + x * sin + y * cos };
}

/** A map moved into a floor's frame. */
export const placed = (grid: Grid, transform: Pose): Grid => ({
  ...grid,
  origin: { ...fromFrame(transform, grid.origin), yaw: transform.yaw + grid.origin.yaw },
});

/** An SVG path, in cells, along each row's occupied cells that have free floor beside them. */
export function wallFaces(cells: Int8Array, width: number): string {
  const isFree = (cell: number) => cells[cell]! >= 0 && cells[cell]! < OCCUPIED;
  const isFace = (cell: number) =>
    cells[cell]! >= OCCUPIED &&
    (isFree(cell - 1) || isFree(cell + 1) || isFree(cell - width) || isFree(cell + width));

  let path = '';
  for (let cell = 0; cell < cells.length; cell++) {
    if (!isFace(cell)) continue;
    const first = cell;
    while ((cell + 1) % width > 0 && isFace(cell + 1)) cell++;
    path += `M${first % width} ${Math.floor(first / width)}h${cell - first}`;
  }
  return path;
}
