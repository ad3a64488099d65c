import { inflateSync } from 'node:zlib';

const SIGNATURE = 8;
/** A chunk's length and name come before its data, and a checksum after. */
const [BEFORE, AFTER] = [8, 4];
/** These are compressed too, and no depth image has them. */
const FOREIGN = ['iCCP', 'fdAT'];

/** Throws if a 16-bit grey PNG unpacks to more than its size calls for. Its decoder would go on. */
export function checkPngBounds(png: Buffer, width: number, height: number): void {
  const parts: Buffer[] = [];
  for (let at = SIGNATURE; at + BEFORE <= png.length;) {
    const end = at + BEFORE + png.readUInt32BE(at);
    const name = png.toString('latin1', at + 4, at + BEFORE);
    if (FOREIGN.includes(name)) throw new Error(`it has an ${name} chunk`);
    if (name === 'IDAT') parts.push(png.subarray(at + BEFORE, end));
    at = end + AFTER;
  }
  // Interlacing adds rows, each with a byte for its filter.
  const maxOutputLength = 2 * (width + 1) * height + 8;
  try {
    inflateSync(Buffer.concat(parts), { maxOutputLength });
  } catch (cause) {
    throw new Error(`its data is not ${width} × ${height} pixels of 16-bit grey`, { cause });
  }
}
