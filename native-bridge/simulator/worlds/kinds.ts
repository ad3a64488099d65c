import { FURNITURE, type Colour, type Size } from './catalogue.ts';
import type { Furniture } from './world.ts';

interface Look {
  size: Size;
  colours: [Colour, ...Colour[]];
}

const BOX: Look = { size: { depth: 0.5, width: 0.5, height: 0.5 }, colours: ['beige', 'grey'] };

export const usualLook = (kind: Furniture['kind']): Look =>
  kind === 'box' ? BOX : FURNITURE[kind];
