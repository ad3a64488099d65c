// What a replay shows at a time. Apart from the schemas, so that the page can use it without
// loading zod, and shared with the exports, so that they show the same.
import type { Answer, Pose } from './records.ts';
import type { Replay, Stretch } from './replay-methods.ts';

/** A picture that was taken further off than this many metres no longer shows what the robot sees. */
const STALE_VIEW = 2;

interface Timed {
  time: number;
}

export type Whereabouts = Pose & { floor: string };

/** How many of these, which are in order, have happened by a time. */
export function countBy(items: readonly Timed[], time: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (items[middle]!.time <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const latestBy = <T extends Timed>(items: readonly T[], time: number): T | undefined =>
  items[countBy(items, time) - 1];

/** The items on either side of a time, and how far it is from the one to the other. */
function around<T extends Timed>(items: readonly T[], time: number): [T, T, number] {
  const count = countBy(items, time);
  const [before, after] = [items[count - 1] ?? items[0]!, items[count] ?? items.at(-1)!];
  return [before, after, before === after ? 0 : (time - before.time) / (after.time - before.time)];
}

const mix = (a: number, b: number, share: number): number => a + (b - a) * share;

function poseAlong({ poses }: Stretch, time: number): Pose {
  const [a, b, share] = around(poses, time);
  const turn = Math.atan2(Math.sin(b.yaw - a.yaw), Math.cos(b.yaw - a.yaw));
  return { x: mix(a.x, b.x, share), y: mix(a.y, b.y, share), yaw: a.yaw + turn * share };
}

/** Null for a task that never began. */
export function whereaboutsAt({ track }: Replay, time: number): Whereabouts | null {
  const stretch = track.findLast(({ poses }) => poses[0]!.time <= time) ?? track[0];
  return stretch ? { ...poseAlong(stretch, time), floor: stretch.floor } : null;
}

/** The way that the robot has come on a floor, a line for each stretch. */
export const trailsAt = ({ track }: Replay, floor: string, time: number): Pose[][] =>
  track
    .filter((stretch) => stretch.floor === floor && stretch.poses[0]!.time <= time)
    .map((stretch) => [
      ...stretch.poses.slice(0, countBy(stretch.poses, time)),
      poseAlong(stretch, time),
    ]);

/** What the console's clock read. */
export function clockAt({ clock }: Replay, time: number): number {
  const [a, b, share] = around(clock, time);
  return mix(a.at, b.at, share);
}

export const waitAt = ({ waits }: Replay, time: number): Replay['waits'][number] | undefined =>
  waits.find((wait) => wait.time <= time && time < wait.endTime);

export interface ShownView {
  camera: string;
  hash: string;
  /** Where it was taken, in words, if that was not here. */
  elsewhere: string | null;
}

/** Each camera's newest picture, or its first if it has taken none yet. */
export function viewsAt(replay: Replay, time: number): ShownView[] {
  const here = whereaboutsAt(replay, time);
  return replay.cameras.map(({ name, views }) => {
    const view = latestBy(views, time) ?? views[0]!;
    const there = whereaboutsAt(replay, view.time);
    const metres = here && there ? Math.hypot(here.x - there.x, here.y - there.y) : 0;
    const far = metres > STALE_VIEW ? `${Math.round(metres)} m away` : null;
    const elsewhere = here?.floor === there?.floor ? far : 'another floor';
    return { camera: name, hash: view.hash, elsewhere };
  });
}

/** Such as 1:05. */
export function timecode(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
}

export function waitInWords(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 2) return `${Math.round(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function answerInWords({ text, opened, point }: Answer): string {
  const cleared = opened === null ? '' : `The way ${opened ? 'was' : 'could not be'} cleared`;
  const pointed = point ? `pointed at ${point.x.toFixed(1)}, ${point.y.toFixed(1)}` : '';
  const words = text || cleared;
  return words && pointed ? `${words} (${pointed})` : words || `P${pointed.slice(1)}`;
}
