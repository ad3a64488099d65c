import { z } from 'zod';
import type { Detection, Intrinsics } from '../../robot.ts';
import { Header, source } from './fields.ts';

const Name = z.union([z.string().max(300), z.int().transform((id) => `class ${id}`)]);
/** `hypothesis` came with Galactic, and before that the id stood alone: a number on Noetic. */
const Result = z.union([
  z
    .object({ hypothesis: z.object({ class_id: Name }) })
    .transform(({ hypothesis }) => hypothesis.class_id),
  z.object({ id: Name }).transform(({ id }) => id),
]);
const Spot = z.object({ x: z.number(), y: z.number() });
/** `position` came with Humble. */
const Centre = z.union([z.object({ position: Spot }).transform(({ position }) => position), Spot]);

const Detections = z.object({
  header: Header,
  detections: z.array(
    z.object({
      results: z.array(Result),
      bbox: z.object({ center: Centre, size_x: z.number(), size_y: z.number() }),
    }),
  ),
});
export type Detections = z.infer<typeof Detections>;
export const detectionArray = source('vision_msgs/Detection2DArray', 'json', Detections);

/** The first result names the kind; later ones may be `colour:…` and `text:…`. */
export function detectionsOf(
  message: Detections,
  { width, height }: Pick<Intrinsics, 'width' | 'height'>,
): Detection[] {
  return message.detections.flatMap(({ results, bbox: { center, size_x, size_y } }) => {
    const [kind, ...extras] = results;
    const extra = (prefix: string): string | null =>
      extras.find((id) => id.startsWith(prefix))?.slice(prefix.length) ?? null;
    const { x, y } = center;
    const box = {
      left: (x - size_x / 2) / width,
      right: (x + size_x / 2) / width,
      top: (y - size_y / 2) / height,
      bottom: (y + size_y / 2) / height,
    };
    return kind ? [{ kind, colour: extra('colour:'), text: extra('text:'), box }] : [];
  });
}
