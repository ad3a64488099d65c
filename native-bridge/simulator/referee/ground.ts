import { cellAt, cellCentre, cellsWithin, type Lattice } from '../../../src-main/geometry/grid.ts';
import type { Point } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { Scene } from '../scene/scene.ts';
import { latticeOf, PLAN_RESOLUTION } from '../worlds/floor-plan.ts';
import { distanceTo, furnitureFootprint } from '../worlds/footprint.ts';
import type { Furniture, World } from '../worlds/world.ts';

/** Clearances are measured this far, and read as this beyond it. */
const REACH = 0.7;
/** Metres from a thing's outline within which a spot that sees it is one of its view points. */
const VIEW_RANGE = 1;

const grounds = new WeakMap<World, Promise<Ground>>();

/** Where a robot can truly stand and what it sees from there, once every door that can be is open. */
export class Ground {
  readonly world: World;
  readonly scene: Scene;
  readonly lattice: Lattice;
  /** NaN until first read. */
  readonly #clearances: Float32Array;
  readonly #viewPoints = new Map<Furniture, number[]>();

  static of(world: World): Promise<Ground> {
    const ground = grounds.get(world) ?? Scene.build(world).then((it) => new Ground(world, it));
    grounds.set(world, ground);
    return ground;
  }

  private constructor(world: World, scene: Scene) {
    this.world = world;
    this.scene = scene;
    for (const { name, open, locked } of world.doors) scene.setDoor(name, Number(open || !locked));
    const { width, height, resolution, origin } = world.grid ?? latticeOf(world);
    const cellsIn = (count: number) => Math.round((count * resolution) / PLAN_RESOLUTION);
    this.lattice = {
      width: cellsIn(width),
      height: cellsIn(height),
      resolution: PLAN_RESOLUTION,
      origin,
    };
    this.#clearances = new Float32Array(this.lattice.width * this.lattice.height).fill(NaN);
  }

  /** Metres from a cell's centre to the nearest thing that the robot could touch. */
  clearanceOf(cell: number): number {
    if (Number.isNaN(this.#clearances[cell])) {
      this.#clearances[cell] = this.scene.clearance(cellCentre(this.lattice, cell), REACH);
    }
    return this.#clearances[cell] ?? 0;
  }

  clearanceAt(point: Point): number {
    return this.clearanceOf(cellAt(this.lattice, point));
  }

  /** Whether a disc can go straight from one cell's centre to another's. */
  hasStraightWay(from: number, to: number, radius: number): boolean {
    const { width, resolution } = this.lattice;
    const [x, y] = [from % width, Math.floor(from / width)];
    const [across, along] = [(to % width) - x, Math.floor(to / width) - y];
    const length = Math.hypot(across, along);
    for (let gone = 0; gone < length;) {
      const share = gone / length;
      const cell = Math.round(y + along * share) * width + Math.round(x + across * share);
      const spare = (this.clearanceOf(cell) - radius) / resolution;
      if (spare < 0) return false;
      // Nothing can be met before the room to spare is used up.
      gone += Math.max(1, spare - 1);
    }
    return true;
  }

  /** The cells with room for the robot, within `VIEW_RANGE` of a piece, that see it. */
  viewPointsOf(piece: Furniture): number[] {
    const footprint = furnitureFootprint(piece);
    const reach = Math.hypot(footprint.length, footprint.breadth) / 2 + VIEW_RANGE;
    const isViewPoint = (cell: number): boolean => {
      const spot = cellCentre(this.lattice, cell);
      return (
        distanceTo(footprint, spot) <= VIEW_RANGE &&
        this.clearanceOf(cell) >= BODY.radius &&
        this.scene.shows(piece, spot)
      );
    };
    const cells =
      this.#viewPoints.get(piece) ??
      cellsWithin(this.lattice, piece, reach).filter(isViewPoint).toArray();
    this.#viewPoints.set(piece, cells);
    return cells;
  }
}
