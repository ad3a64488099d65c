import { checkLength, checkSize, fromSamples, type MapImage } from './map-image.ts';

const [LINE_FEED, RETURN, SPACE, HASH, ZERO, NINE] = [10, 13, 32, 35, 48, 57];

/** Netpbm, as text or binary. Colour is read too, since editors save it under the same name. */
export function decodePgm(bytes: Buffer): MapImage {
  const type = bytes.toString('latin1', 0, 2);
  let at = type.length;

  const skipComment = (): void => {
    while (at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
  };
  const nextNumber = (): number => {
    while (bytes[at]! <= SPACE || bytes[at] === HASH) {
      if (bytes[at] === HASH) skipComment();
      else at++;
    }
    if (at >= bytes.length) throw new Error('it is truncated');
    const start = at;
    let value = 0;
    while (bytes[at]! >= ZERO && bytes[at]! <= NINE) value = value * 10 + bytes[at++]! - ZERO;
    if (at === start) throw new Error(`byte ${at} should begin a whole number`);
    return value;
  };

  const [width, height, white] = [nextNumber(), nextNumber(), nextNumber()];
  checkSize(width, height);
  if (white < 1 || white > 65535) throw new Error(`its maximum value ${white} is not 1 to 65535`);
  const channels = type === 'P3' || type === 'P6' ? 3 : 1;
  const samples = width * height * channels;

  let nextSample = nextNumber;
  if (type === 'P2' || type === 'P3') {
    checkLength(bytes, at + 2 * samples);
  } else {
    const length = white > 255 ? 2 * samples : samples;
    if (bytes[at] === HASH) skipComment();
    // One byte ends the header. A line feed after a return is a pixel unless there is one to spare.
    if (bytes[at++] === RETURN && bytes[at] === LINE_FEED && bytes.length > at + length) at++;
    checkLength(bytes, at + length);
    nextSample = white > 255 ? () => (bytes[at++]! << 8) | bytes[at++]! : () => bytes[at++]!;
  }
  return fromSamples({ width, height, channels }, white, () => {
    const sample = nextSample();
    if (sample > white) throw new Error(`a pixel of ${sample} is over its maximum of ${white}`);
    return sample;
  });
}
