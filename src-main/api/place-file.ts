// Apart from the schemas, so that the page can use it without loading zod.
import { Refusal } from './errors.ts';

export const PLACE_FILE_MEGABYTES = 32;

/** For whoever has a file of places to send. */
export function placeFileText(bytes: Uint8Array, fileName: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    const message = `${fileName} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".`;
    throw new Refusal('invalid_file', message, { cause });
  }
}
