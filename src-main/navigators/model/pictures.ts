import type { FilePart, TextPart } from 'ai';
import sharp from 'sharp';
import type { Model } from '../../api/models.ts';
import type { Illustration } from '../../harness/observation.ts';

/** No provider shrinks a picture of this size, so the model's pixels are the ones that were sent. */
const LARGEST = { long: 1024, short: 768 };
const LARGEST_WHEN_SMALL = { long: 448, short: 448 };

type Size = Pick<Illustration, 'width' | 'height'>;

/** How a model looks at pictures and gives positions in them. */
export interface Sight {
  pixels: Exclude<Model['pixels'], 'auto'>;
  /** It stretches each side to a multiple of this, and answers in the stretched pixels. */
  patch: number;
}

/** A picture as it is sent. */
export interface Shown extends Size {
  kind: Illustration['kind'] | 'goal';
  label: string;
  jpeg: Buffer;
  /** The size that the harness knows it by. */
  original: Size;
}

export function sightOf({ provider, name, pixels }: Model): Sight {
  const isQwen25 = /qwen[-_ ]?2[._-]?5/i.test(name);
  const patch = isQwen25 ? 28 : 1;
  if (pixels !== 'auto') return { pixels, patch };
  if (provider === 'google' || /gemini|gemma/i.test(name)) return { pixels: 'yx-1000', patch };
  return { pixels: /qwen/i.test(name) && !isQwen25 ? 'xy-1000' : 'pixels', patch };
}

/** Resizes a picture here, where its new size is known, rather than leaving that to the server. */
export async function fitted(
  { kind, label, jpeg }: Pick<Shown, 'kind' | 'label' | 'jpeg'>,
  { patch }: Sight,
  isSmall: boolean,
): Promise<Shown> {
  const { width, height } = await sharp(jpeg).metadata();
  const { long, short } = isSmall ? LARGEST_WHEN_SMALL : LARGEST;
  const scale = Math.min(1, long / Math.max(width, height), short / Math.min(width, height));
  const side = (length: number): number =>
    Math.max(1, Math.round((length * scale) / patch)) * patch;
  const size = { width: side(width), height: side(height) };
  const isUnchanged = size.width === width && size.height === height;
  const sent = isUnchanged
    ? jpeg
    : await sharp(jpeg)
        .resize({ ...size, fit: 'fill' })
        .jpeg()
        .toBuffer();
  return { kind, label, jpeg: sent, ...size, original: { width, height } };
}

export function captionOf({ kind, label, width, height }: Shown, { pixels }: Sight): string {
  if (kind !== 'view') return `Picture "${label}":`;
  return `View "${label}"${pixels === 'pixels' ? `, ${width} × ${height} pixels` : ''}:`;
}

export const asParts = (caption: string, jpeg: Buffer): [TextPart, FilePart] => [
  { type: 'text', text: caption },
  { type: 'file', mediaType: 'image/jpeg', data: jpeg.toString('base64') },
];
