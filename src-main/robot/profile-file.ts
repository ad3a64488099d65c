import { Document, isMap, isScalar, LineCounter, parseDocument, visit } from 'yaml';
import { z } from 'zod';
import { messageOf, Refusal } from '../api/errors.ts';
import { CameraProfile, Corrections, Profile } from '../api/profile.ts';
import { validate } from '../api/validate.ts';

const FORMAT = 'evolife-robot/1';
const MAX_PROFILE_BYTES = 32 * 1024;
const MAX_NESTING = 10;
const MAX_ALIASES = 50;

/** Each heads a group of fields. */
const COMMENTS: Partial<Record<string, string>> = {
  ros: 'A name with no leading slash is in the namespace. Delete the namespace to suit a whole fleet.',
  radius: 'Metres, of a circle that holds the whole robot; metres and radians a second.',
  driver: "What follows the console's paths: nav2, move_base, or cmd_vel for the console itself.",
  mapFrame: 'Frames are tried with the namespace as a prefix, and then without.',
  map: 'mapGrows is true while SLAM is making the map.',
  cameras: 'The names front, left, back and right are understood as directions.',
} satisfies Partial<Record<keyof Profile, string>>;

/** A profile holds no address, name or secret, so the file can be shared as it is. */
export function writeProfile(profile: Corrections): string {
  const document = new Document({ format: FORMAT, ...Corrections.parse(profile) });
  document.commentBefore =
    ' A robot profile for EvoLife Console.\n What is left out is discovered; null is something that the robot lacks.';
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    if (!isScalar(key)) continue;
    const comment = COMMENTS[String(key.value)];
    if (comment) Object.assign(key, { spaceBefore: true, commentBefore: ` ${comment}` });
  }
  return document.toString({ lineWidth: 0 });
}

/** Reads YAML or JSON, however its names are cased and its values spelt. */
export function readProfile(text: string): Corrections {
  const given = mappingOf(parse(text), 'It');
  const formatKey = [...given.keys()].find((key) => plainly(textOf(key)) === 'format');
  const format = formatKey === undefined ? FORMAT : textOf(given.get(formatKey)).trim();
  if (format.toLowerCase() !== FORMAT)
    throw refusal(`Its format is "${format.slice(0, 40)}", and a robot profile's is ${FORMAT}.`);
  given.delete(formatKey);

  const fields = fieldsOf(given, Profile.shape, '');
  if (Array.isArray(fields.cameras)) {
    fields.cameras = fields.cameras.map((camera: unknown, i) =>
      fieldsOf(mappingOf(camera, `cameras.${i}`), CameraProfile.shape, `cameras.${i}.`),
    );
  }
  const profile = validate(Corrections, fields);
  const names = profile.cameras?.map(({ name }) => name) ?? [];
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw refusal(`cameras: two are called ${twice}.`);
  return profile;
}

const refusal = (message: string): Refusal => new Refusal('invalid_file', message);

/** Every value comes out as text, since only its field can say what "no" or "007" means. */
function parse(text: string): unknown {
  if (text.length > MAX_PROFILE_BYTES)
    throw new Refusal('too_large', `A profile may be ${MAX_PROFILE_BYTES / 1024} kB at most.`);
  if (text.includes('\0')) throw refusal('It is not UTF-8 text. Save it as that.');
  if (nestingOf(text) > MAX_NESTING) throw refusal(`It nests more than ${MAX_NESTING} deep.`);
  const lineCounter = new LineCounter();
  // Text pasted from a web page has spaces that are not YAML's.
  const plain = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const document = parseDocument(plain, {
    schema: 'failsafe',
    merge: true,
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (error) {
    const { line } = lineCounter.linePos(error.pos[0]);
    throw refusal(`It is not valid YAML or JSON: ${error.message.slice(0, 100)} at line ${line}.`);
  }
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const key of items.map((item) => String(item.key))) {
        if (seen.has(plainly(key))) throw refusal(`${key.slice(0, 40)}: it is given twice.`);
        seen.add(plainly(key));
      }
    },
  });
  try {
    return document.toJS({ mapAsMap: true, maxAliasCount: MAX_ALIASES });
  } catch (error) {
    throw refusal(`Its aliases cannot be followed: ${messageOf(error).slice(0, 100)}.`);
  }
}

/** The parser takes seconds to find out for itself that something nests too deeply. */
function nestingOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const [mark] of text.matchAll(/#.*|[[\]{}]|(?:[-?] +)+/g)) {
    if ('[{'.includes(mark)) depth++;
    if (']}'.includes(mark)) depth = Math.max(0, depth - 1);
    const dashes = /^[-?]/.test(mark) ? mark.split(/ +/).length - 1 : 0;
    deepest = Math.max(deepest, depth + dashes);
  }
  return deepest;
}

const plainly = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace('color', 'colour');

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '?');

function mappingOf(given: unknown, what: string): Map<unknown, unknown> {
  if (given instanceof Map) return given;
  throw refusal(`${what} has no named fields, each on a line such as "name: value".`);
}

function fieldsOf(
  given: Map<unknown, unknown>,
  shape: Record<string, z.ZodType>,
  path: string,
): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [written, value] of given) {
    const key = textOf(written);
    const name = Object.keys(shape).find((known) => plainly(known) === plainly(key));
    if (!name) {
      const hint = /url|address|host/i.test(key) ? ' A profile holds no address.' : '';
      throw refusal(`${path}${key.slice(0, 40)}: there is no such field.${hint}`);
    }
    const isText = typeof value === 'string' || value === null;
    fields[name] = isText ? meaningOf(value?.trim() ?? '', shape[name]!, path + name) : value;
  }
  return fields;
}

/** What a text means in its field. */
function meaningOf(text: string, field: z.ZodType, path: string): unknown {
  const word = text.toLowerCase();
  const isNothing = ['', '~', 'null', 'none'].includes(word);
  const isNo = ['false', 'no', 'off', 'n'].includes(word);
  const isYes = ['true', 'yes', 'on', 'y'].includes(word);
  const number = Number(word.replace(/^ros ?/, '') || NaN);

  if (field instanceof z.ZodBoolean) {
    if (isYes || isNo || number === 0 || number === 1) return isYes || number === 1;
    throw refusal(`${path}: must be true or false, not "${text.slice(0, 40)}".`);
  }
  if (field instanceof z.ZodNumber || field instanceof z.ZodLiteral) {
    if (Number.isFinite(number)) return number;
    throw refusal(
      `${path}: must be a number with no unit, such as 1 or 0.5, not "${text.slice(0, 40)}".`,
    );
  }
  if (field instanceof z.ZodEnum)
    return field.options.find((option) => plainly(String(option)) === plainly(text)) ?? text;
  if (isNothing || isNo) {
    const empty = [null, '', []].find((value) => field.safeParse(value).success);
    if (empty !== undefined) return empty;
    throw refusal(`${path}: needs a value.`);
  }
  if (isYes)
    throw refusal(`${path}: must be a name, not "${text}". Leave it out to have it found.`);
  return text;
}
