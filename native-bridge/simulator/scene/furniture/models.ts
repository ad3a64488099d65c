import { COLOURS } from '../../worlds/catalogue.ts';
import type { Furniture } from '../../worlds/world.ts';
import { part, Solid, type Part } from '../solid.ts';
import type { Model } from './kit.ts';
import { chargingDock, fridge, lift, printer, television, vendingMachine } from './machines.ts';
import { lamp, plant } from './ornaments.ts';
import { bathtub, sink, toilet, washingMachine, waterCooler } from './plumbing.ts';
import { armchair, bed, bench, chair, officeChair, sofa } from './seating.ts';
import { bin, bookshelf, box, cabinet, dresser } from './storage.ts';
import { coffeeTable, counter, desk, sideTable, table, whiteboard } from './tables.ts';

const MODELS: Record<Furniture['kind'], Model> = {
  armchair,
  bathtub,
  bed,
  bench,
  bin,
  bookshelf,
  box,
  cabinet,
  chair,
  'charging dock': chargingDock,
  'coffee table': coffeeTable,
  counter,
  desk,
  dresser,
  fridge,
  lamp,
  lift,
  'office chair': officeChair,
  plant,
  printer,
  'side table': sideTable,
  sink,
  sofa,
  table,
  television,
  toilet,
  'vending machine': vendingMachine,
  'washing machine': washingMachine,
  'water cooler': waterCooler,
  whiteboard,
};

export function furnitureSolid(piece: Furniture): Solid {
  const { kind, colour, size } = piece;
  const parts = MODELS[kind](COLOURS[colour]).map((each) => scaled(each, size));
  return new Solid(piece, parts, kind === 'box' ? undefined : { kind, colour });
}

function scaled(model: Part, { depth, width, height }: Furniture['size']): Part {
  const { back, front, right, left, bottom, top, radius, colour, finish, picture } = model;
  return part(
    colour,
    [(back / 100 - 0.5) * depth, (front / 100 - 0.5) * depth],
    [(right / 100 - 0.5) * width, (left / 100 - 0.5) * width],
    [(bottom / 100) * height, (top / 100) * height],
    { round: (2 * radius) / Math.min(front - back, left - right), finish, picture },
  );
}
