import type { Grid } from '../../../src-main/geometry/grid.ts';
import type { Point, Pose } from '../../../src-main/geometry/pose.ts';
import type { Colour, FurnitureKind, Size } from './catalogue.ts';

/** One storey, in metres, as every kind of world file is read into. */
export interface World {
  name: string;
  ceilingHeight: number;
  walls: Wall[];
  doors: Door[];
  furniture: Furniture[];
  signs: Sign[];
  /** Patches of floor with a colour of their own. */
  rooms: Room[];
  /** A ROS map. Each cell that is not free, and all beyond its edge, is solid to the ceiling. */
  grid?: Grid;
  start?: Pose;
  /** For further robots, in order. */
  otherStarts?: Pose[];
}

/** Centred on its line, and reaching half its thickness past each end so that corners close. */
export interface Wall {
  from: Point;
  to: Point;
  thickness: number;
  /** Glass is frosted below waist height and clear above it. */
  material: 'plaster' | 'glass';
  colour: Colour;
}

/** Stands in a gap between walls: the loaders have already cut the walls back to `from` and `to`. */
export interface Door {
  name: string;
  from: Point;
  to: Point;
  colour: Colour;
  open: boolean;
  /** Ignores every request to open. */
  locked: boolean;
  /** Swings shut once the last robot that was nearer is this many metres away. */
  closesBeyond?: number;
}

/** Centred on `x, y`, with its front towards `yaw`. A `box` is anything that we cannot draw. */
export interface Furniture extends Pose {
  kind: FurnitureKind | 'box';
  size: Size;
  colour: Colour;
}

/** A plate centred on `x, y, z`, which is on a wall's face, and read from the side of `yaw`. */
export interface Sign extends Pose {
  z: number;
  text: string;
  /** Of the plate; its width follows from the text. */
  height: number;
}

export interface Room {
  name: string;
  outline: Point[];
  floorColour: Colour;
}
