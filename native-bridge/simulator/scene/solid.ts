import type { Pose } from '../../../src-main/geometry/pose.ts';

export type Rgb = readonly [red: number, green: number, blue: number];
export type Span = readonly [low: number, high: number];

/** `clear` stops the robot but no sensor, `glow` takes no shading, and `wall` has a skirting. */
type Finish = 'matt' | 'wall' | 'glow' | 'clear';

/** An upright block in its solid's frame, x forwards and y to the left. */
export interface Block {
  back: number;
  front: number;
  right: number;
  left: number;
  bottom: number;
  top: number;
  /** Of its upright edges: half its width makes a cylinder. */
  radius: number;
}

export interface Part extends Block {
  colour: Rgb;
  finish: Finish;
  /** An SVG drawing, stretched over the front face. */
  picture: string | undefined;
}

export interface Trim {
  /** From 0 for square edges to 1 for as round as the part can be. */
  round?: number;
  finish?: Finish;
  picture?: string | undefined;
}

export function part(colour: Rgb, x: Span, y: Span, z: Span, trim: Trim = {}): Part {
  return {
    back: x[0],
    front: x[1],
    right: y[0],
    left: y[1],
    bottom: z[0],
    top: z[1],
    radius: ((trim.round ?? 0) * Math.min(x[1] - x[0], y[1] - y[0])) / 2,
    colour,
    finish: trim.finish ?? 'matt',
    picture: trim.picture,
  };
}

export const around = (centre: number, half: number): Span => [centre - half, centre + half];

/** Darker below 1 and brighter above it. */
export const shaded = ([red, green, blue]: Rgb, light: number): Rgb => [
  Math.min(255, red * light),
  Math.min(255, green * light),
  Math.min(255, blue * light),
];

/** What a detection calls a solid. */
export interface Label {
  kind: string;
  colour?: string;
  text?: string;
}

/** One thing in the world. Its parts may be replaced by others that stay within `bounds`. */
export class Solid {
  pose: Pose;
  cos: number;
  sin: number;
  readonly bounds: Block;
  parts: Part[];
  label: Label | undefined;
  /** The last query that tried this solid, which may be filed under many of the cells it visits. */
  lastQuery = 0;

  constructor({ x, y, yaw }: Pose, parts: Part[], label?: Label) {
    this.pose = { x, y, yaw };
    this.cos = Math.cos(yaw);
    this.sin = Math.sin(yaw);
    this.parts = parts;
    this.label = label;
    const least = (side: keyof Block) => Math.min(...parts.map((each) => each[side]));
    const most = (side: keyof Block) => Math.max(...parts.map((each) => each[side]));
    this.bounds = part(
      [0, 0, 0],
      [least('back'), most('front')],
      [least('right'), most('left')],
      [least('bottom'), most('top')],
    );
  }

  /** Only for a solid that no space has filed by where it stands. */
  moveTo(pose: Pose): void {
    this.pose = pose;
    this.cos = Math.cos(pose.yaw);
    this.sin = Math.sin(pose.yaw);
  }
}

/** From a point in a block's frame to its outline on the floor; 0 inside. */
export function distanceToBlock(block: Block, x: number, y: number): number {
  const { back, front, right, left, radius } = block;
  const along = Math.max(back + radius - x, 0, x - front + radius);
  const across = Math.max(right + radius - y, 0, y - left + radius);
  return Math.max(0, Math.sqrt(along * along + across * across) - radius);
}
