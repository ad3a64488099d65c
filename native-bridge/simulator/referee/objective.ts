import { cellCentre, cellsWithin } from '../../../src-main/geometry/grid.ts';
import type { Path } from '../../../src-main/geometry/path.ts';
import { distance, type Point } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { distanceTo, furnitureFootprint } from '../worlds/footprint.ts';
import type { Furniture } from '../worlds/world.ts';
import { DistanceField } from './distance-field.ts';
import type { Ground } from './ground.ts';

/** Any of some pieces, by their places in the world's furniture, or a spot on the floor. */
export type Wanted = { pieces: number[] } | { spot: Point };

/** Nobody would send the robot through a gap with less than this to spare on each side. */
const SPARE = 0.09;
/** Nor to the very edge of a thing's view points. */
const WELL_WITHIN = 0.75;

export const labelOf = ({ colour, kind }: Furniture): string => `${colour} ${kind}`;

/** A goal as only the simulator knows it. */
export class Objective {
  readonly ground: Ground;
  readonly wanted: Wanted;
  readonly pieces: Furniture[];
  /** To the nearest view point, or to the spot, at the robot's own radius. */
  readonly shortest: DistanceField;
  readonly #easy: DistanceField;

  constructor(ground: Ground, wanted: Wanted) {
    const { lattice, world } = ground;
    this.ground = ground;
    this.wanted = wanted;
    this.pieces = 'pieces' in wanted ? wanted.pieces.map((index) => world.furniture[index]!) : [];
    const endsWithin = (range: number): number[] =>
      'spot' in wanted
        ? [...cellsWithin(lattice, wanted.spot, 0.75 * lattice.resolution)]
        : this.pieces.flatMap((piece) => {
            const footprint = furnitureFootprint(piece);
            return ground
              .viewPointsOf(piece)
              .filter((cell) => distanceTo(footprint, cellCentre(lattice, cell)) <= range);
          });
    this.shortest = new DistanceField(ground, BODY.radius, endsWithin(Infinity));
    this.#easy = new DistanceField(ground, BODY.radius + SPARE, endsWithin(WELL_WITHIN));
  }

  /** The shortest way that a person would describe; null if every way is a squeeze. */
  easyPathFrom(spot: Point): Path | null {
    return this.#easy.pathFrom(spot);
  }

  /** At any range. */
  isInSightFrom(eye: Point): boolean {
    const { scene } = this.ground;
    if ('spot' in this.wanted) return scene.showsFloor(this.wanted.spot, eye);
    return this.pieces.some((piece) => scene.shows(piece, eye));
  }

  /** The piece that a path to the goal ends at. */
  pieceAt(end: Point): Furniture | undefined {
    const gap = (piece: Furniture): number =>
      distanceTo(furnitureFootprint(piece), end) + distance(piece, end) / 1000;
    return this.pieces.toSorted((a, b) => gap(a) - gap(b))[0];
  }
}
