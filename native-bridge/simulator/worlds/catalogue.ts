/** Colours have names so that what is drawn and what a detection calls it always agree. */
export const COLOURS = {
  white: [236, 234, 228],
  beige: [214, 198, 168],
  grey: [140, 144, 150],
  black: [44, 46, 50],
  brown: [134, 92, 56],
  red: [180, 54, 48],
  orange: [222, 130, 50],
  yellow: [228, 196, 72],
  green: [70, 132, 84],
  blue: [62, 102, 168],
  purple: [122, 84, 156],
} as const;

export type Colour = keyof typeof COLOURS;

/** Metres: `depth` is from front to back. */
export interface Size {
  depth: number;
  width: number;
  height: number;
}

const kind = (depth: number, width: number, height: number, ...colours: [Colour, ...Colour[]]) => ({
  size: { depth, width, height },
  colours,
});

/** The furniture that we can draw, with its usual size and colours, the commonest first. */
export const FURNITURE = {
  armchair: kind(0.85, 0.85, 0.85, 'green', 'red', 'blue', 'beige'),
  bathtub: kind(0.75, 1.6, 0.55, 'white'),
  bed: kind(2.05, 1.5, 0.95, 'blue', 'white', 'green', 'purple'),
  bench: kind(0.45, 1.4, 0.45, 'brown', 'grey'),
  bin: kind(0.34, 0.34, 0.55, 'grey', 'blue', 'green', 'black'),
  bookshelf: kind(0.35, 1, 1.9, 'brown', 'white', 'black'),
  cabinet: kind(0.5, 0.9, 1.3, 'grey', 'white', 'brown'),
  chair: kind(0.48, 0.46, 0.88, 'brown', 'blue', 'red', 'black'),
  'charging dock': kind(0.22, 0.5, 0.7, 'black', 'white'),
  'coffee table': kind(0.6, 1, 0.42, 'brown', 'black', 'white'),
  counter: kind(0.6, 1.6, 0.9, 'white', 'grey', 'brown'),
  desk: kind(0.7, 1.4, 1.15, 'beige', 'white', 'brown'),
  dresser: kind(0.48, 1.1, 0.85, 'brown', 'white'),
  fridge: kind(0.68, 0.7, 1.8, 'white', 'grey'),
  lamp: kind(0.36, 0.36, 1.6, 'yellow', 'white'),
  lift: kind(0.2, 1.8, 2.3, 'grey'),
  'office chair': kind(0.58, 0.58, 1.05, 'black', 'blue', 'red'),
  plant: kind(0.5, 0.5, 1.2, 'green'),
  printer: kind(0.6, 0.65, 1.1, 'white', 'grey'),
  'side table': kind(0.45, 0.45, 0.55, 'brown', 'white', 'black'),
  sink: kind(0.48, 0.6, 1, 'white'),
  sofa: kind(0.9, 1.9, 0.85, 'blue', 'grey', 'red', 'green'),
  table: kind(0.85, 1.5, 0.75, 'brown', 'white', 'beige'),
  television: kind(0.42, 1.3, 1.25, 'black'),
  toilet: kind(0.68, 0.4, 0.78, 'white'),
  'vending machine': kind(0.75, 0.9, 1.85, 'red', 'blue'),
  'washing machine': kind(0.6, 0.6, 0.85, 'white'),
  'water cooler': kind(0.36, 0.36, 1.35, 'white'),
  whiteboard: kind(0.5, 1.5, 1.85, 'white'),
} as const;

export type FurnitureKind = keyof typeof FURNITURE;
