import { CostMap, OPEN, SOLID } from '../../../src-main/geometry/cost-map.ts';
import {
  cellAt,
  cellCentre,
  cellsWithin,
  FREE,
  type Grid,
} from '../../../src-main/geometry/grid.ts';
import type { Path } from '../../../src-main/geometry/path.ts';
import { planPath } from '../../../src-main/geometry/planner.ts';
import { between, distance, type Point } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import type { MovingDoor } from './doors.ts';
import type { Simulation } from './simulation.ts';

/** As Nav2's planner: a goal in or against an obstacle means a free spot at most this far off. */
const GOAL_TOLERANCE = 0.5;
/** Covers the difference between a grid's cells and the shapes that they stand for. */
const GRID_MARGIN = 0.03;
const DOOR_FRAME = 0.2;

export type PlanningFailure = 'off_map' | 'occupied' | 'no_path';

/** Plans over the published map, and the furniture and doors that it may not show. Not robots. */
export class RoutePlanner {
  readonly #simulation: Simulation;
  readonly #map: Grid;
  readonly #markedOpenness = new Map<MovingDoor, number>();
  #costs?: CostMap;

  constructor(simulation: Simulation, map: Grid) {
    this.#simulation = simulation;
    this.#map = map;
  }

  /** Whether a door has moved since the last plan. */
  get isStale(): boolean {
    return this.#movedDoors().length > 0;
  }

  async plan(goal: Point): Promise<Path | PlanningFailure> {
    if (cellAt(this.#map, goal) < 0) return 'off_map';
    const costs = this.#presentCosts();
    const radius = BODY.radius + GRID_MARGIN;
    const path = await planPath(costs, this.#simulation.pose, goal, radius);
    const shortfall = distance(path.at(-1)!, goal);
    if (costs.clearanceAt(goal) >= radius) {
      if (shortfall > 2 * this.#map.resolution) return 'no_path';
      // A plan may end at a cell's centre.
      return this.#simulation.site.scene.clearance(goal, radius) < radius ? path : [...path, goal];
    }
    if (shortfall <= GOAL_TOLERANCE) return path;
    const nearby = cellsWithin(this.#map, goal, GOAL_TOLERANCE);
    return nearby.some((cell) => costs.clearanceOf(cell) >= radius) ? 'no_path' : 'occupied';
  }

  #movedDoors(): MovingDoor[] {
    return this.#simulation.doors.filter(
      (door) => this.#markedOpenness.get(door) !== door.openness,
    );
  }

  #presentCosts(): CostMap {
    const costs = (this.#costs ??= this.#furnishedCosts());
    for (const moved of this.#movedDoors()) {
      const { from, to } = moved.door;
      this.#survey(costs, between(from, to, 0.5), 1.5 * distance(from, to) + DOOR_FRAME);
      this.#markedOpenness.set(moved, moved.openness);
    }
    return costs;
  }

  #furnishedCosts(): CostMap {
    const costs = CostMap.ofFreeSpace(this.#map);
    for (const piece of this.#simulation.world.furniture) {
      const reach = Math.hypot(piece.size.depth, piece.size.width) / 2;
      this.#survey(costs, piece, reach + this.#map.resolution);
    }
    return costs;
  }

  /** Marks what really stands on the map's free cells around a point. */
  #survey(costs: CostMap, centre: Point, radius: number): void {
    // Just under half a cell, so that a cell is not solid merely for lying beside a solid one.
    const reach = 0.49 * this.#map.resolution;
    for (const cell of cellsWithin(this.#map, centre, radius)) {
      if (this.#map.cells[cell] !== FREE) continue;
      const room = this.#simulation.site.scene.clearance(cellCentre(this.#map, cell), reach);
      costs.set(cell, room < reach ? SOLID : OPEN);
    }
  }
}
