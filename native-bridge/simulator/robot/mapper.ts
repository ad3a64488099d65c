import {
  cellCentre,
  filledGrid,
  FREE,
  OCCUPIED,
  UNKNOWN,
  type Grid,
  type Lattice,
} from '../../../src-main/geometry/grid.ts';
import {
  advance,
  fromFrame,
  poseIntoFrame,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { cornersOf, latticeAround, regrid } from '../../../src-main/geometry/regrid.ts';
import { BODY, LASER } from '../body.ts';
import { latticeIn } from './map-frame.ts';
import type { Simulation } from './simulation.ts';

/** The map's edges move out by this many cells at a time. */
const GROWTH = 20;
/** A return is marked this many cells deep, since a surface may lie on the line between two. */
const INTO_SURFACE = 0.02;

/** A block of cells, from `left, bottom` up to but not including `right, top`. */
interface Block {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

/** Cells that replace those of a map, from column `x` and row `y`. */
export interface Patch {
  x: number;
  y: number;
  width: number;
  height: number;
  data: Int8Array;
}

const emptyBlock = (): Block => ({ left: Infinity, bottom: Infinity, right: 0, top: 0 });

function include(block: Block, column: number, row: number): void {
  block.left = Math.min(block.left, column);
  block.bottom = Math.min(block.bottom, row);
  block.right = Math.max(block.right, column + 1);
  block.top = Math.max(block.top, row + 1);
}

/** Maps what the laser sees, as SLAM would with no error. It leaves other robots out. */
export class Mapper {
  readonly #simulation: Simulation;
  readonly #frame: Pose;
  /** Large enough for the whole world, in the map's frame. */
  readonly #canvas: Grid;
  readonly #bounds = emptyBlock();
  #changed = emptyBlock();
  #map: Grid;

  constructor(simulation: Simulation, frame: Pose, world: Lattice) {
    this.#simulation = simulation;
    this.#frame = frame;
    // A ROS map's edge is a wall, whose returns fall just outside it.
    const lattice = latticeIn(frame, world);
    this.#canvas = filledGrid(
      latticeAround(lattice, cornersOf(lattice), world.resolution),
      UNKNOWN,
    );
    this.scan();
    this.#map = this.#cut(this.#bounds);
    this.#changed = emptyBlock();
  }

  /** As of the last revision. */
  get map(): Grid {
    return this.#map;
  }

  scan(): void {
    const { site, pose } = this.#simulation;
    const { origin, resolution } = this.#canvas;
    const laser = poseIntoFrame(origin, poseIntoFrame(this.#frame, pose));
    const from = { x: laser.x / resolution, y: laser.y / resolution };
    site.scene.scan(pose, BODY.laserHeight, LASER.beams, LASER.range).forEach((range, beam) => {
      const heading = laser.yaw + ((2 * beam) / LASER.beams - 1) * Math.PI;
      const [dx, dy] = [Math.cos(heading), Math.sin(heading)];
      const length = Math.min(range, LASER.range) / resolution;
      for (let step = 0; step < length; step++) {
        this.#mark(from.x + dx * step, from.y + dy * step, FREE);
      }
      if (range === Infinity) return;
      const { x, y } = advance(from, heading, length + INTO_SURFACE);
      this.#mark(x, y, OCCUPIED);
    });
  }

  /** Brings `map` up to date, and says how it changed, if it did. */
  revise(): Patch | 'grown' | undefined {
    const changed = this.#changed;
    if (changed.right === 0) return undefined;
    const before = this.#map;
    this.#map = this.#cut(this.#bounds);
    this.#changed = emptyBlock();
    if (this.#map.cells.length > before.cells.length) return 'grown';
    const { width, height, cells: data } = this.#cut(changed);
    const { left, bottom } = this.#bounds;
    return { x: changed.left - left, y: changed.bottom - bottom, width, height, data };
  }

  #mark(x: number, y: number, value: number): void {
    const { width, height, cells } = this.#canvas;
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const cell = row * width + column;
    if (cells[cell] === value) return;
    // A beam that grazes a wall crosses its cells, and must not rub them out.
    if (cells[cell] === OCCUPIED && !this.#isEmpty(cellCentre(this.#canvas, cell))) return;
    cells[cell] = value;
    include(this.#changed, column, row);
    const [left, bottom] = [column - (column % GROWTH), row - (row % GROWTH)];
    include(this.#bounds, left, bottom);
    include(this.#bounds, left + GROWTH - 1, bottom + GROWTH - 1);
  }

  #isEmpty(centre: Point): boolean {
    const reach = 0.75 * this.#canvas.resolution;
    return this.#simulation.site.scene.clearance(fromFrame(this.#frame, centre), reach) >= reach;
  }

  #cut({ left, bottom, right, top }: Block): Grid {
    const { origin, resolution } = this.#canvas;
    const corner = fromFrame(origin, { x: left * resolution, y: bottom * resolution });
    const size = { width: right - left, height: top - bottom, resolution };
    return regrid(this.#canvas, { ...size, origin: { ...corner, yaw: origin.yaw } });
  }
}
