import { z } from 'zod';
import { wrapAngle } from '../../geometry/pose.ts';
import type { Vector } from '../../geometry/transform.ts';

// Data sets are in Habitat's axes, with y up and -z ahead. These read them into ROS's.

const metres = z.number().min(-10_000).max(10_000);

export const Position = z
  .tuple([metres, metres, metres])
  .transform(([x, y, back]): Vector => ({ x: 0 - back, y: 0 - x, z: y }));

const Rotation = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .refine((parts) => Math.abs(Math.hypot(...parts) - 1) < 0.01, 'must be a unit quaternion')
  .transform(([x, y, back, w]) => ({ x: -back, y: -x, z: y, w }));

export const Id = z.union([z.string(), z.number()]).transform(String);

export const Common = z.object({
  scene_id: z.string().min(1),
  start_position: Position,
  start_rotation: Rotation,
});

export const startOf = (episode: z.infer<typeof Common>) => ({
  scene: episode.scene_id,
  start: {
    ...episode.start_position,
    yaw: wrapAngle(2 * Math.atan2(episode.start_rotation.z, episode.start_rotation.w)),
  },
});

const pixels = z.int().min(1).max(2048);

export const Camera = z
  .object({
    position: Position,
    rotation: Rotation,
    hfov: z.number().gt(0).lt(180),
    image_dimensions: z.tuple([pixels, pixels]),
  })
  .transform(({ image_dimensions: [height, width], ...camera }) => ({ ...camera, width, height }));
export type Camera = z.infer<typeof Camera>;

/** One instance, in an object-goal set. */
export const Thing = z.object({
  position: Position,
  view_points: z.array(
    z.object({ agent_state: z.object({ position: Position }) }).transform((it) => it.agent_state),
  ),
});
export type Thing = z.infer<typeof Thing>;

/** `TEEsavR23oF`, of `val/00800-TEEsavR23oF/TEEsavR23oF.basis.glb` or of `00800-TEEsavR23oF`. */
export const sceneNameOf = (sceneId: string): string =>
  sceneFileOf(sceneId).replace(/^\d{5}-|(?:\.basis)?\.glb$/g, '');

export const sceneFileOf = (sceneId: string): string => sceneId.split('/').at(-1)!;
