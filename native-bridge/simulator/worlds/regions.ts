/**
 * The groups of side-by-side cells that are marked in `open`, lowest cell first.
 * It clears the marks as it goes.
 */
export function* regionsOf(open: Uint8Array, width: number): Generator<Int32Array> {
  const found = new Int32Array(open.length);
  let count = 0;
  const visit = (cell: number): void => {
    if (!open[cell]) return;
    open[cell] = 0;
    found[count++] = cell;
  };
  for (let seed = open.indexOf(1); seed >= 0; seed = open.indexOf(1, seed)) {
    const first = count;
    visit(seed);
    for (let next = first; next < count; next++) {
      const cell = found[next]!;
      const column = cell % width;
      if (column > 0) visit(cell - 1);
      if (column < width - 1) visit(cell + 1);
      if (cell >= width) visit(cell - width);
      if (cell + width < open.length) visit(cell + width);
    }
    yield found.subarray(first, count);
  }
}
