import sharp from 'sharp';
import { Refusal } from '../api/errors.ts';
import type { ValidInput } from '../api/methods.ts';
import type { NewStage } from '../memory/task-log.ts';

const PHOTO_SIDE = 1024;
const MAX_PHOTO_PIXELS = 120_000_000;

/** A goal or a list of goals as stages, each photo made an upright JPEG that any model will take. */
export async function stagesOf({
  goal,
  photo,
}: Pick<ValidInput<'tasks.create'>, 'goal' | 'photo'>): Promise<NewStage[]> {
  if (photo && typeof goal !== 'string') {
    throw new Refusal(
      'invalid_input',
      'With a list of goals, give each its own photo: {goal, photo}.',
    );
  }
  const stages: NewStage[] = [];
  for (const item of typeof goal === 'string' ? [{ goal, photo }] : goal) {
    const stage = typeof item === 'string' ? { goal: item, photo: undefined } : item;
    stages.push({ goal: stage.goal, photo: stage.photo ? await asJpeg(stage.photo) : null });
  }
  return stages;
}

async function asJpeg(base64: string): Promise<Buffer> {
  try {
    return await sharp(Buffer.from(base64, 'base64'), {
      autoOrient: true,
      limitInputPixels: MAX_PHOTO_PIXELS,
    })
      .resize(PHOTO_SIDE, PHOTO_SIDE, { fit: 'inside', withoutEnlargement: true })
      .flatten({ background: 'white' })
      .jpeg()
      .toBuffer();
  } catch (cause) {
    const message =
      "The goal's photo cannot be read. Use a JPEG, PNG or WebP of up to 120 megapixels.";
    throw new Refusal('invalid_input', message, { cause });
  }
}
