import type { z } from 'zod';
import type { Corrections, Profile } from '../../../api/profile.ts';
import { distance, type Point } from '../../../geometry/pose.ts';
import { TransformTree } from '../../transform-tree.ts';
import type { Stamped } from '../messages/fields.ts';
import type { transforms } from '../messages/space.ts';
import { frameNames, relative } from '../names.ts';

const MAX_FRAMES = 1000;
const MAP = /(?:^|\/)map$/;
const ODOM = /odom\w*$/;
const BODY = /(?:base|chassis)(?:_\w+)?$/;

export type Frames = Pick<Profile, 'mapFrame' | 'odomFrame' | 'baseFrame'>;
type Leads = Pick<Profile, 'namespace' | 'map'> & { corrections: Corrections };
type Joints = z.infer<ReturnType<typeof transforms>['schema']>['transforms'];

/** How a robot's frames hang together, as far as that has been heard. */
export class Skeleton {
  odometry: { parent: string; child: string } | null = null;
  outline: (Stamped & { points: Point[] }) | null = null;
  /** As the operator or the map itself gives it. */
  mapFrame: string | null;
  readonly #leads: Leads;
  readonly #parents = new Map<string, string>();
  readonly #tree = new TransformTree();

  constructor(leads: Leads) {
    this.#leads = leads;
    this.mapFrame = leads.corrections.mapFrame ?? null;
  }

  addJoints(joints: Joints, isFixed: boolean): void {
    for (const { header, child_frame_id, transform } of joints) {
      if (this.#parents.size >= MAX_FRAMES) return;
      this.#parents.set(child_frame_id, header.frame_id);
      this.#tree.add(header.frame_id, child_frame_id, { stamp: header.stamp, transform }, isFixed);
    }
  }

  get hasMapFrame(): boolean {
    return this.mapFrame !== null || this.chain().some((frame) => MAP.test(frame));
  }

  /** Whether TF's root is named like neither a map nor odometry, and so might be either. */
  get hasOddRoot(): boolean {
    return !this.hasMapFrame && !ODOM.test(this.chain().at(-1) ?? 'odom');
  }

  all(): string[] {
    return [...new Set([...this.#parents].flat())].filter(Boolean).sort();
  }

  /** From the base frame up to the root, or empty until something is known to move the robot. */
  chain(): string[] {
    const { corrections } = this.#leads;
    const usual = corrections.baseFrame ? [corrections.baseFrame] : ['base_footprint', 'base_link'];
    const child = this.odometry?.child;
    // Frames may have a prefix that is not the namespace, and then only odometry tells whose they are.
    const bases = usual.flatMap((name) =>
      child ? child.replace(/[^/]+$/, name) : frameNames(this.#leads, name),
    );
    const chains = [...bases, ...(child ? [child] : [])].map((base) => this.#ancestry(base));
    return chains.find((chain) => chain.slice(1).some((frame) => !BODY.test(frame))) ?? [];
  }

  name(): Frames {
    const [base = 'base_link', ...above] = this.chain();
    const outer = above.filter((frame) => !BODY.test(frame));
    const map = this.mapFrame ?? outer.find((frame) => MAP.test(frame));
    const moving = outer.filter((frame) => frame !== map);
    const odom =
      moving.find((frame) => frame === this.odometry?.parent) ??
      moving.find((frame) => ODOM.test(frame)) ??
      moving[0];
    const overOdom = this.#leads.map && odom ? this.#parents.get(odom) : undefined;
    const plain = (frame: string): string => relative(this.#leads, `/${frame}`).replace(/^\/+/, '');
    return {
      mapFrame: plain(map ?? overOdom ?? 'map'),
      odomFrame: plain(odom ?? 'odom'),
      baseFrame: plain(base),
    };
  }

  radius(): number | null {
    const [base] = this.chain();
    if (!base || !this.outline) return null;
    const { header, points } = this.outline;
    const centre = this.#tree.lookup(base, header.frame_id, header.stamp)?.translation;
    return centre ? points.reduce((far, point) => Math.max(far, distance(point, centre)), 0) : null;
  }

  #ancestry(base: string): string[] {
    const { odometry } = this;
    const chain = new Set<string>();
    for (let frame: string | undefined = base; frame && !chain.has(frame);) {
      chain.add(frame);
      // Odometry that names no child is taken to be of the usual one.
      const isMoved: boolean = frame === (odometry?.child || 'base_link');
      frame = this.#parents.get(frame) ?? (isMoved ? odometry?.parent : undefined);
    }
    return [...chain];
  }
}
