import {
  between,
  clamp,
  distance,
  distanceToSegment,
  headingTo,
  type Point,
  type Pose,
} from '../../../src-main/geometry/pose.ts';
import { COLOURS, type Colour } from '../worlds/catalogue.ts';
import type { Door, Sign, Wall } from '../worlds/world.ts';
import { lettering } from './lettering.ts';
import { around, part, shaded, Solid, type Part, type Rgb, type Span } from './solid.ts';

const FROSTED_HEIGHT = 0.9;
const PANE_WIDTH = 1.6;
const MULLION_WIDTH = 0.04;
const DOOR_HEIGHT = 2.05;
const FRAME_WIDTH = 0.07;
/** How far a frame stands out from its wall. */
const FRAME_RELIEF = 0.008;
const LEAF_THICKNESS = 0.044;
const USUAL_THICKNESS = 0.12;
/** A door that is further open than this is a way through, and is not detected. */
const MOSTLY_SHUT = 0.3;
const PLATE_THICKNESS = 0.015;

const ALUMINIUM: Rgb = [92, 98, 106];
const FROST: Rgb = [196, 218, 224];
const TINT: Rgb = [150, 205, 220];
const STEEL: Rgb = [205, 208, 212];
const PLATE: Rgb = [28, 52, 96];

/** Walls are a little warmer than furniture, so that a white fridge stands out against a white wall. */
export function paintOf(colour: Colour): Rgb {
  const [red, green, blue] = COLOURS[colour];
  return [red, green * 0.99, blue * 0.955];
}

/** The middle of a line, which then runs along y. */
const astride = (from: Point, to: Point): Pose => ({
  ...between(from, to, 0.5),
  yaw: headingTo(from, to) - Math.PI / 2,
});

export function wallSolid({ from, to, thickness, material, colour }: Wall, ceiling: number): Solid {
  const x = around(0, thickness / 2);
  const y = around(0, (distance(from, to) + thickness) / 2);
  const parts =
    material === 'glass'
      ? glazing(x, y, ceiling)
      : [part(paintOf(colour), x, y, [0, ceiling], { finish: 'wall' })];
  return new Solid(astride(from, to), parts);
}

function glazing(x: Span, y: Span, ceiling: number): Part[] {
  const span = y[1] - y[0] - MULLION_WIDTH;
  const panes = Math.max(1, Math.round(span / PANE_WIDTH));
  const mullions = Array.from({ length: panes + 1 }, (_, i) =>
    part(ALUMINIUM, x, around((i / panes - 0.5) * span, MULLION_WIDTH / 2), [0, ceiling]),
  );
  // Where faces coincide, the later part shows.
  return [
    part(TINT, x, y, [FROSTED_HEIGHT, ceiling], { finish: 'clear' }),
    part(FROST, x, y, [0, FROSTED_HEIGHT]),
    part(ALUMINIUM, x, y, [0, 0.08]),
    part(ALUMINIUM, x, y, [FROSTED_HEIGHT - 0.02, FROSTED_HEIGHT]),
    part(ALUMINIUM, x, y, [ceiling - 0.08, ceiling]),
    ...mullions,
  ];
}

export function signSolid(sign: Sign): Solid {
  const { picture, aspect } = lettering(sign.text);
  const y = around(0, (sign.height * aspect) / 2);
  const z = around(sign.z, sign.height / 2);
  const plate = part(PLATE, [0, PLATE_THICKNESS], y, z, { picture, finish: 'glow' });
  return new Solid(sign, [plate], { kind: 'sign', text: sign.text });
}

/** A frame with the wall above it, and a leaf that slides out of sight into the frame. */
export class Doorway {
  readonly name: string;
  readonly frame: Solid;
  readonly leaf: Solid;
  readonly #colour: Colour;
  readonly #half: number;
  readonly #shutLeaf: Part[];

  constructor(door: Door, walls: Wall[], ceiling: number) {
    const pose = astride(door.from, door.to);
    const half = distance(door.from, door.to) / 2;
    const height = Math.min(DOOR_HEIGHT, ceiling - FRAME_WIDTH);
    this.name = door.name;
    this.#colour = door.colour;
    this.#half = half;
    this.#shutLeaf = leafParts(COLOURS[door.colour], half, height);
    this.leaf = new Solid(pose, this.#shutLeaf);
    this.frame = new Solid(pose, frameParts(door, wallBeside(door, walls), height, ceiling));
    this.slide(door.open ? 1 : 0);
  }

  slide(openness: number): void {
    const half = this.#half;
    const shift = 2 * half * clamp(openness, 0, 1);
    this.leaf.label = openness <= MOSTLY_SHUT ? { kind: 'door', colour: this.#colour } : undefined;
    this.leaf.parts = this.#shutLeaf
      .map((each) => ({
        ...each,
        right: each.right + shift,
        left: Math.min(half, each.left + shift),
      }))
      .filter(({ right, left }) => left - right > 1e-6);
  }
}

/** The wall that a door continues. */
function wallBeside({ from, to }: Door, walls: Wall[]): Wall | undefined {
  return walls.find(
    (wall) =>
      Math.abs(Math.sin(headingTo(wall.from, wall.to) - headingTo(from, to))) < 0.2 &&
      [from, to].some((end) => distanceToSegment(end, wall.from, wall.to) <= wall.thickness),
  );
}

function frameParts(door: Door, wall: Wall | undefined, height: number, ceiling: number): Part[] {
  const half = distance(door.from, door.to) / 2;
  const thickness = wall?.thickness ?? USUAL_THICKNESS;
  const isGlazed = wall?.material === 'glass';
  const colour = isGlazed ? ALUMINIUM : shaded(COLOURS[door.colour], 0.68);
  const x = around(0, thickness / 2 + FRAME_RELIEF);
  const inner = half - 0.001;
  const outer = half + FRAME_WIDTH;
  const lintel = isGlazed ? FROST : paintOf(wall?.colour ?? 'white');
  return [
    part(lintel, around(0, thickness / 2), [-half, half], [height, ceiling], { finish: 'wall' }),
    part(colour, x, [-outer, -inner], [0, height]),
    part(colour, x, [inner, outer], [0, height]),
    part(colour, x, [-outer, outer], [height, height + FRAME_WIDTH]),
  ];
}

function leafParts(colour: Rgb, half: number, height: number): Part[] {
  const x = around(0, LEAF_THICKNESS / 2);
  const panel = (inset: number, light: number, low: number, high: number) =>
    part(shaded(colour, light), x, around(0, half * 0.62 - inset), [
      height * low + inset,
      height * high - inset,
    ]);
  const handle = 0.08 - half;
  return [
    part(colour, x, [-half, half], [0, height]),
    panel(0, 0.75, 0.14, 0.43),
    panel(0.025, 1.08, 0.14, 0.43),
    panel(0, 0.75, 0.54, 0.92),
    panel(0.025, 1.08, 0.54, 0.92),
    part(STEEL, x, [-half, half], [0.02, 0.18]),
    part(shaded(STEEL, 0.8), around(0, 0.027), around(handle, 0.025), [0.9, 1.09]),
    part(STEEL, around(0, 0.05), [handle - 0.012, handle + 0.13], [1.02, 1.045]),
  ];
}
