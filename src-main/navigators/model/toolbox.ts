import type { JSONSchema7 } from 'ai';
import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { validate } from '../../api/validate.ts';
import type { Choice } from '../../harness/navigator.ts';
import type { Observation } from '../../harness/observation.ts';
import { toolCalled } from '../../harness/tools/tools.ts';
import { isRecord, type ToolCall, type ToolOffer } from './exchange.ts';
import type { Shown, Sight } from './pictures.ts';

const SCALE = 'each from 0 to 1000 across the view, from its top left';

/** In place of the tools' own descriptions, which are in pixels. */
const POSITIONS = {
  pixels: {},
  'xy-1000': {
    point: `[x, y], ${SCALE}`,
    box: `[xmin, ymin, xmax, ymax], tight around it, ${SCALE}`,
  },
  'yx-1000': {
    point: `[y, x], ${SCALE}`,
    box: `[ymin, xmin, ymax, xmax], tight around it, ${SCALE}`,
  },
};

export type Offer = ToolOffer & { input: z.ZodType };

/** The harness's tools, as a model with this sight is told of them. */
export function offersOf(
  { tools, profile }: Pick<Observation, 'tools' | 'profile'>,
  { pixels }: Sight,
): Offer[] {
  return tools.map((name) => {
    const { description, input } = toolCalled(name, profile)!;
    const { properties = {}, required } = z.toJSONSchema(input, {
      io: 'input',
      target: 'draft-7',
      // llama.cpp unrolls a length into grammar rules, and refuses a long one.
      override: ({ jsonSchema }) => delete jsonSchema.maxLength,
    });
    for (const [field, words] of Object.entries(POSITIONS[pixels])) {
      if (isRecord(properties[field])) properties[field].description = words;
    }
    const schema = { type: 'object', properties, required } as JSONSchema7;
    return { name, description, schema, input };
  });
}

/** A model's call in the harness's terms. Throws a `Refusal` that tells the model what to mend. */
export function readCall(
  { name, input }: ToolCall,
  offers: readonly Offer[],
  pictures: readonly Shown[],
  sight: Sight,
): Choice {
  const offer = offers.find((it) => it.name === name);
  if (!offer) {
    const names = offers.map((it) => it.name).join(', ');
    throw new Refusal(
      'not_found',
      `There is no tool ${JSON.stringify(name)}. The tools are: ${names}.`,
    );
  }
  const fields = input ?? {};
  if (!isRecord(fields)) throw new Refusal('invalid_input', 'The arguments are not a JSON object.');
  // Stray words, such as a reason, do no harm. A stray number is a move that would not be made as meant.
  const stray = Object.keys(fields).find(
    (field) => !offer.schema.properties?.[field] && typeof fields[field] === 'number',
  );
  if (stray) {
    const known = Object.keys(offer.schema.properties ?? {}).join(', ') || 'none';
    throw new Refusal(
      'invalid_input',
      `${name} has no argument ${JSON.stringify(stray)}. Its arguments are: ${known}.`,
    );
  }
  const given = Object.fromEntries(
    Object.entries(fields).filter(
      ([field, value]) => offer.schema.properties?.[field] && !isBlank(value),
    ),
  );
  validate(offer.input, given);
  return { tool: name, input: { ...given, ...inPixels(given, pictures, sight) } };
}

/** Many models fill in every field, and put one of these where they mean nothing. */
const isBlank = (value: unknown): boolean =>
  value === null || value === '' || (Array.isArray(value) && value.length === 0);

interface Marks {
  view?: string;
  point?: number[];
  box?: number[];
  detection?: string;
}

function inPixels(
  { view = '', point, box, detection }: Marks,
  pictures: readonly Shown[],
  { pixels }: Sight,
): Marks {
  // The harness goes by a detection, and ignores any marks beside it.
  if (detection !== undefined) return { point: undefined, box: undefined };
  if (!point && !box) return {};
  const views = pictures.filter(({ kind }) => kind === 'view');
  const shown = views.find(({ label }) => label === view.trim().toLowerCase());
  if (!shown) {
    const names = views.map(({ label }) => label).join(', ');
    throw new Refusal(
      'not_found',
      `There is no view ${JSON.stringify(view)}. The views are: ${names}.`,
    );
  }
  const [across, down] = pixels === 'pixels' ? [shown.width, shown.height] : [1000, 1000];
  const { width, height } = shown.original;

  const convert = ([first = 0, second = 0]: number[]): number[] => {
    const [x, y] = pixels === 'yx-1000' ? [second, first] : [first, second];
    if (x < 0 || x > across || y < 0 || y > down) {
      throw new Refusal(
        'invalid_input',
        `[${first}, ${second}] is outside the view, where x is from 0 to ${across} and y from 0 to ${down}.`,
      );
    }
    return [
      Math.min(width - 1, Math.round((x / across) * width)),
      Math.min(height - 1, Math.round((y / down) * height)),
    ];
  };
  return {
    point: point && convert(point),
    box: box && [...convert(box.slice(0, 2)), ...convert(box.slice(2))],
  };
}
