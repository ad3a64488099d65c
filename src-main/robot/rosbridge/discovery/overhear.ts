import { z } from 'zod';
import type { Corrections, Profile } from '../../../api/profile.ts';
import type { Connection } from '../connection.ts';
import { Header, source } from '../messages/fields.ts';
import { odometry, transforms } from '../messages/space.ts';
import { absolute } from '../names.ts';
import { within } from '../patience.ts';
import { Skeleton, type Frames } from './skeleton.ts';

/** For the robot's pose, and then for what may follow it. Most robots need a fraction of either. */
const POSE_PATIENCE_MS = 700;
const REST_PATIENCE_MS = 300;

const footprint = source(
  'geometry_msgs/PolygonStamped',
  'json',
  z.object({
    header: Header,
    polygon: z.object({ points: z.array(z.object({ x: z.number(), y: z.number() })).min(3) }),
  }),
);
const mapHeader = source('nav_msgs/OccupancyGrid', 'cbor', z.object({ header: Header }));

interface Leads extends Pick<Profile, 'namespace' | 'tf' | 'tfStatic' | 'odometry' | 'map'> {
  footprint: string | null;
  hasStatic: boolean;
  corrections: Corrections;
}

interface Overheard extends Frames {
  frames: string[];
  /** Of the circle round the base frame that holds the robot's published footprint. */
  radius: number | null;
}

/** Listens for a second at most. What stays silent is given its usual name. */
export async function overhear(
  connection: Connection,
  leads: Leads,
  delay: number,
): Promise<Overheard> {
  const skeleton = new Skeleton(leads);
  const posed = Promise.withResolvers<undefined>();
  const complete = Promise.withResolvers<undefined>();
  const closers: (() => void)[] = [];
  let hasStatic = false;
  let isAskingMap = false;

  const review = (): void => {
    if (skeleton.chain().length === 0) return;
    posed.resolve(undefined);
    // A map may be large, so it is read for its frame only when TF leaves that in doubt.
    if (leads.map && skeleton.hasOddRoot && !isAskingMap) {
      isAskingMap = true;
      listen(mapHeader, leads.map, ({ header }) => (skeleton.mapFrame = header.frame_id || null));
    }
    const lacks = [
      leads.map && !skeleton.hasMapFrame,
      leads.hasStatic && !hasStatic,
      leads.odometry && !skeleton.odometry,
      leads.footprint && skeleton.radius() === null,
    ];
    if (!lacks.some(Boolean)) complete.resolve(undefined);
  };
  const listen = <T>(
    sourceOf: ReturnType<typeof source<T>>,
    topic: string | null,
    take: (message: T) => void,
  ): void => {
    if (!topic) return;
    const listener = (message: T): void => {
      take(message);
      review();
    };
    closers.push(connection.subscribe(sourceOf(absolute(leads, topic)), listener));
  };

  listen(transforms, leads.tfStatic, (message) => {
    hasStatic = true;
    skeleton.addJoints(message.transforms, true);
  });
  listen(transforms, leads.tf, (message) => skeleton.addJoints(message.transforms, false));
  listen(odometry, leads.odometry, ({ header, child_frame_id }) => {
    skeleton.odometry = { parent: header.frame_id, child: child_frame_id };
  });
  listen(footprint, leads.footprint, ({ header, polygon }) => {
    skeleton.outline = { header, points: polygon.points };
  });
  if ((await within(POSE_PATIENCE_MS + delay, posed.promise)) !== null) {
    await within(REST_PATIENCE_MS, complete.promise);
  }
  closers.forEach((close) => close());
  connection.lost.throwIfAborted();
  return { ...skeleton.name(), frames: skeleton.all(), radius: skeleton.radius() };
}
