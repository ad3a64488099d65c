import { z } from 'zod';

// Foxglove's well-known messages, which its viewers know by these names, as far as we fill them in.

const Time = z.object({ sec: z.uint32(), nsec: z.uint32() });
const Vector = z.object({ x: z.number(), y: z.number(), z: z.number() });
const Quaternion = Vector.extend({ w: z.number() });
const Pose = z.object({ position: Vector, orientation: Quaternion });
const Colour = z.object({ r: z.number(), g: z.number(), b: z.number(), a: z.number() });
const Bytes = z.string().meta({ contentEncoding: 'base64' });
/** A list that a message must have, and that ours leave empty. */
const None = z.array(z.object({}));
const InFrame = z.object({ timestamp: Time, frame_id: z.string() });
const Primitive = z.object({ pose: Pose, color: Colour });

const Entity = InFrame.extend({
  id: z.string(),
  lifetime: Time,
  frame_locked: z.boolean(),
  ...{ metadata: None, arrows: None, cubes: None, cylinders: None, triangles: None, models: None },
  lines: z.array(
    Primitive.extend({
      type: z.uint32(),
      thickness: z.number(),
      scale_invariant: z.boolean(),
      points: z.array(Vector),
      colors: z.array(Colour),
      indices: z.array(z.uint32()),
    }),
  ),
  spheres: z.array(Primitive.extend({ size: Vector })),
  texts: z.array(
    Primitive.extend({
      billboard: z.boolean(),
      font_size: z.number(),
      scale_invariant: z.boolean(),
      text: z.string(),
    }),
  ),
});
export type Entity = z.infer<typeof Entity>;

export const SCHEMAS = {
  'foxglove.FrameTransform': z.object({
    timestamp: Time,
    parent_frame_id: z.string(),
    child_frame_id: z.string(),
    translation: Vector,
    rotation: Quaternion,
  }),
  'foxglove.PoseInFrame': InFrame.extend({ pose: Pose }),
  'foxglove.Grid': InFrame.extend({
    pose: Pose,
    column_count: z.uint32(),
    cell_size: z.object({ x: z.number(), y: z.number() }),
    row_stride: z.uint32(),
    cell_stride: z.uint32(),
    fields: z.array(z.object({ name: z.string(), offset: z.uint32(), type: z.uint32() })),
    data: Bytes,
  }),
  'foxglove.SceneUpdate': z.object({
    deletions: z.array(z.object({ timestamp: Time, type: z.uint32(), id: z.string() })),
    entities: z.array(Entity),
  }),
  'foxglove.CompressedImage': InFrame.extend({ data: Bytes, format: z.string() }),
  'foxglove.Log': z.object({
    timestamp: Time,
    level: z.uint32(),
    message: z.string(),
    name: z.string(),
    file: z.string(),
    line: z.uint32(),
  }),
};

export type SchemaName = keyof typeof SCHEMAS;
export type Content<Name extends SchemaName> = z.infer<(typeof SCHEMAS)[Name]>;
export type Time = z.infer<typeof Time>;

/** The members of Foxglove's enumerations that we use. */
export const UINT8 = 1;
export const LINE_STRIP = 0;
export const LEVELS = { info: 2, warning: 3, error: 4 };
