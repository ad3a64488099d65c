import { OPEN, SOLID, type Ground } from '../geometry/cost-map.ts';
import type { Lattice } from '../geometry/grid.ts';

/** What overrules the sensors in a cell, as bits. */
const LAYERS = {
  /** A door that somebody can open, and so no obstacle. */
  doors: 1,
  /** A door that the published map draws as a wall. */
  carved: 2,
  barred: 4,
  zones: 8,
  robots: 16,
  /** Where earlier journeys failed, for as long as a way round is being planned. */
  avoided: 32,
} as const;
export type Layer = keyof typeof LAYERS;

const CLOSED_OFF = LAYERS.barred | LAYERS.zones | LAYERS.robots | LAYERS.avoided;

/** The cells of something, on any lattice: a map may grow under it. */
export type Shape = (lattice: Lattice) => Iterable<number>;

/** What the console knows of a floor that no sensor shows: doors, keep-out zones and other robots. */
export class Layers {
  #lattice: Lattice;
  #bits: Uint8Array;
  readonly #laid = new Map<Layer, { shape: Shape; cells: Uint32Array }>();

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
    this.#bits = new Uint8Array(lattice.width * lattice.height);
  }

  has(layer: Layer, cell: number): boolean {
    return (this.#bits[cell]! & LAYERS[layer]) !== 0;
  }

  /** Undefined where the map and the sensors decide. */
  groundAt(cell: number, without?: Layer): Ground | undefined {
    const bits = this.#bits[cell]! & ~(without ? LAYERS[without] : 0);
    return bits & CLOSED_OFF ? SOLID : bits & LAYERS.doors ? OPEN : undefined;
  }

  cellsOf(layer: Layer): Iterable<number> {
    return this.#laid.get(layer)?.cells ?? [];
  }

  /** Replaces a layer, and calls back with every cell that it had or has. */
  lay(layer: Layer, shape: Shape, onCell: (cell: number) => void): void {
    const before = this.#laid.get(layer)?.cells;
    const cells = Uint32Array.from(shape(this.#lattice));
    before?.forEach((cell) => (this.#bits[cell]! &= ~LAYERS[layer]));
    cells.forEach((cell) => (this.#bits[cell]! |= LAYERS[layer]));
    this.#laid.set(layer, { shape, cells });
    before?.forEach((cell) => onCell(cell));
    cells.forEach((cell) => onCell(cell));
  }

  moveTo(lattice: Lattice, onCell: (cell: number) => void): void {
    const laid = [...this.#laid];
    this.#lattice = lattice;
    this.#bits = new Uint8Array(lattice.width * lattice.height);
    this.#laid.clear();
    for (const [layer, { shape }] of laid) this.lay(layer, shape, onCell);
  }
}
