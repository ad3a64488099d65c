import { Ground } from '../../../native-bridge/simulator/referee/ground.ts';
import { publishedMap } from '../../../native-bridge/simulator/worlds/floor-plan.ts';
import {
  cornersOf,
  distanceTo,
  furnitureFootprint,
  overlap,
} from '../../../native-bridge/simulator/worlds/footprint.ts';
import type { Furniture, World } from '../../../native-bridge/simulator/worlds/world.ts';
import { cellAt, cellCentre, FREE, type Grid } from '../../geometry/grid.ts';
import { samplePath } from '../../geometry/path.ts';
import { distanceToSegment, wrapAngle, type Point, type Pose } from '../../geometry/pose.ts';
import type { Dice } from '../dice.ts';

/** Around a robot's centre, where it starts or an instruction ends. */
const ROOM_TO_STAND = 0.4;
const CLEAR_OF_DOORS = 0.7;
/** Left all round a piece that is put down, so that it closes no way. */
const GANGWAY = 0.65;
const PLACING_TRIES = 300;

/** Draws spots from a world's indoor floor. */
export class Floor {
  readonly ground: Ground;
  readonly #map: Grid;
  readonly #free: Int32Array;

  static async of(world: World): Promise<Floor> {
    return new Floor(await Ground.of(world));
  }

  private constructor(ground: Ground) {
    const { cells } = (this.#map = publishedMap(ground.world));
    this.ground = ground;
    this.#free = Int32Array.from(cells.keys().filter((cell) => cells[cell] === FREE));
  }

  /** Null where the draw has too little room. */
  drawSpot(dice: Dice): Point | null {
    const { lattice, world } = this.ground;
    const drawn = dice.oneOf(this.#free);
    const cell = drawn === undefined ? -1 : cellAt(lattice, cellCentre(this.#map, drawn));
    if (cell < 0 || this.ground.clearanceOf(cell) < ROOM_TO_STAND) return null;
    const spot = cellCentre(lattice, cell);
    const isInDoorway = world.doors.some(
      ({ from, to }) => distanceToSegment(spot, from, to) < CLEAR_OF_DOORS,
    );
    return isInDoorway ? null : spot;
  }

  /** Where a piece could stand free of everything, of some `others` that are to come, and of the robot. */
  drawPlaceFor(piece: Furniture, dice: Dice, others: Furniture[], robot?: Point): Pose | null {
    const { scene, lattice } = this.ground;
    for (let tries = 0; tries < PLACING_TRIES; tries++) {
      const spot = this.drawSpot(dice);
      if (!spot) continue;
      const yaw = wrapAngle(lattice.origin.yaw + (Math.floor(dice.between(0, 4)) * Math.PI) / 2);
      const footprint = furnitureFootprint({ ...piece, ...spot, yaw });
      const corners = cornersOf(footprint);
      const padded = {
        ...footprint,
        length: footprint.length + 2 * GANGWAY,
        breadth: footprint.breadth + 2 * GANGWAY,
      };
      const standsFree =
        samplePath([...corners, corners[0]!], 0.2).every(
          (point) => scene.clearance(point, GANGWAY) >= GANGWAY,
        ) && !others.some((other) => overlap(padded, furnitureFootprint(other)));
      if (standsFree && (!robot || distanceTo(footprint, robot) > GANGWAY)) return { ...spot, yaw };
    }
    return null;
  }
}
