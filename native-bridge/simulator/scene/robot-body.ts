import type { Pose } from '../../../src-main/geometry/pose.ts';
import { BODY } from '../body.ts';
import { BLACK, ROUND, SLATE, WATER, WHITE } from './furniture/kit.ts';
import { around, part, Solid, type Rgb, type Span } from './solid.ts';

const drum = (colour: Rgb, radius: number, z: Span) =>
  part(colour, around(0, radius), around(0, radius), z, ROUND);

/** A robot as others see it. It has no label, so nothing detects it. */
export const robotBody = (pose: Pose): Solid =>
  new Solid(pose, [
    drum(BLACK, BODY.radius, [0, 0.08]),
    drum(SLATE, BODY.radius, [0.08, 0.32]),
    drum(WHITE, 0.15, [0.32, 0.92]),
    drum(BLACK, 0.12, [0.92, 1.06]),
    drum(WHITE, 0.13, [1.06, BODY.height]),
    part(WATER, [0.1, 0.13], around(0, 0.05), [0.97, 1.02], { finish: 'glow' }),
  ]);
