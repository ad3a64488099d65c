import { filledGrid, FREE } from '../../src-main/geometry/grid.ts';
import { packGrid } from '../../src-main/geometry/packed-grid.ts';

export const freeMap = (width: number, height: number, origin = { x: 0, y: 0, yaw: 0 }) =>
  packGrid(filledGrid({ width, height, resolution: 0.05, origin }, FREE));

/** For a file chooser. */
export const file = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
});

/** A world that is the same half a turn round, so that a map of it fits in two ways. */
// prettier-ignore
export const HALL = {
  start: { at: [1.5, 1.5], facing: 0 },
  walls: [
    { through: [[0, 0], [12, 0], [12, 8], [0, 8], [0, 0]] },
    { through: [[4, 0], [4, 3]] },
    { through: [[8, 8], [8, 5]] },
  ],
};

// prettier-ignore
export const BARE_ROOM = { walls: [{ through: [[0, 0], [10, 0], [10, 6], [0, 6], [0, 0]] }] };
