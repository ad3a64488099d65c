/**
 * RVL, the lossless depth codec: runs of zeros take turns with runs of zigzag differences. A number
 * is nibbles of three bits and a flag for more, taken from the top of little-endian words.
 */
export function decodeRvl(data: Buffer, pixels: number): Uint16Array {
  let nibbles = 0;
  const next = (): number => {
    let value = 0;
    for (let shift = 0; shift < 30; shift += 3) {
      const [word, place] = [nibbles >> 3, nibbles++ & 7];
      const byte = data[4 * word + 3 - (place >> 1)];
      if (byte === undefined) throw new Error('it is cut short');
      const nibble = place & 1 ? byte & 15 : byte >> 4;
      value |= (nibble & 7) << shift;
      if (nibble < 8) return value;
    }
    throw new Error('a number has no end');
  };

  const values = new Uint16Array(pixels);
  for (let at = 0, last = 0; at < pixels;) {
    at += next();
    const end = at + next();
    if (end > pixels) throw new Error('it holds too many pixels');
    for (; at < end; at++) {
      const zigzag = next();
      values[at] = last += zigzag & 1 ? -(zigzag + 1) / 2 : zigzag / 2;
    }
  }
  return values;
}
