import { CAMERA_FIELDS, FIELDS } from './fields.ts';

const LABELS = new Map(
  Object.entries({
    ...CAMERA_FIELDS,
    ...FIELDS,
    name: { label: 'Name' },
    url: { label: 'Address' },
    cameras: { label: 'Cameras' },
    lowBattery: { label: 'Low battery' },
  }).map(([key, { label }]) => [key, label]),
);

/** The API refuses input as `corrections.cameras.0.colour: why; url: why`. */
const FAULT = /(?<=^|; )(?:corrections\.|profile\.)?((?:cameras\.(\d+)\.)?(\w+)): ([^;]*)/g;

/** What a refusal says of one field, such as `scan` or `cameras.0.colour`. */
export function faultIn(refusal: string | null, path: string): string | undefined {
  const why = [...(refusal ?? '').matchAll(FAULT)].find((fault) => fault[1] === path)?.[4];
  return why?.replace(/^./, (first) => first.toUpperCase());
}

/** A refusal, with its fields named as the form names them. */
export function withLabels(refusal: string | null): string | null {
  const relabel = (
    whole: string,
    _: string,
    camera: string | undefined,
    key: string,
    why: string,
  ) => {
    const owner = camera === undefined ? '' : `Camera ${Number(camera) + 1}, `;
    return LABELS.has(key) ? `${owner}${LABELS.get(key)!}: ${why}` : whole;
  };
  return refusal?.replace(FAULT, relabel) ?? null;
}
