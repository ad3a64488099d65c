/** A goal being written. */
export interface GoalDraft {
  key: string;
  words: string;
  photo: { name: string; jpeg: Blob } | null;
}

export const blankGoal = (): GoalDraft => ({ key: crypto.randomUUID(), words: '', photo: null });

const MAX_MEGABYTES = 50;
/** More than a model is shown, and little enough for every goal of a list to have a photo. */
const LONGEST_SIDE = 1280;

/** Turns any picture that the browser can read into a small, upright JPEG. */
export async function readPhoto(file: File): Promise<GoalDraft['photo']> {
  const { name, size } = file;
  if (size > MAX_MEGABYTES * 2 ** 20) throw new Error(`${name} is over ${MAX_MEGABYTES} MB.`);
  const picture = await createImageBitmap(file).catch((cause: unknown) => {
    throw new Error(`${name} cannot be read as a picture. Use a JPEG, PNG or WebP.`, { cause });
  });
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d')!;
  context.fillStyle = 'white';
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return { name, jpeg: await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 }) };
}

const base64 = (blob: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(',')[1]!);
    reader.onerror = () => reject(reader.error!);
    reader.readAsDataURL(blob);
  });

/** The goals as `tasks.create` takes them, without those left blank. */
export const stagesOf = (goals: GoalDraft[]): Promise<{ goal: string; photo?: string }[]> =>
  Promise.all(
    goals
      .filter(({ words, photo }) => words.trim() || photo)
      .map(async ({ words, photo }) => ({
        goal: words,
        photo: photo ? await base64(photo.jpeg) : undefined,
      })),
  );
