import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { distance, wrapAngle, type Pose } from '../geometry/pose.ts';
import { Line } from '../geometry/turns.ts';
import type { NewView } from '../memory/recordings.ts';
import { RobotFault, type Robot } from '../robot/robot.ts';

/** The rest between pictures doubles each time that a task has so many more. */
const REST = { milliseconds: 500, doublesAfter: 240 };
/** Pictures share a socket with the laser, and may keep it busy for this share of the time. */
const LINK_SHARE = 0.1;
const VIEW = { side: 480, quality: 70 };
/** After less than this, a camera would show the same again. */
const NEW_OUTLOOK = { metres: 0.1, turn: 0.1 };

interface Shoot {
  /** How many views the task has already. */
  taken: number;
  pose: () => Pose;
  store: (view: NewView) => void;
  complain: (error: unknown) => void;
  signal: AbortSignal;
}

export const differ = (a: Pose, b: Pose, by: { metres: number; turn: number }): boolean =>
  distance(a, b) > by.metres || Math.abs(wrapAngle(a.yaw - b.yaw)) > by.turn;

/** Takes one picture at a time until the signal aborts, and then a last one of where the robot ended. Never rejects. */
export async function film(robot: Robot, shoot: Shoot): Promise<void> {
  const { signal } = shoot;
  /** Where each camera was last used, in the order that they were. */
  const outlooks = new Map<string, Pose>();
  let { taken } = shoot;

  const hasNews = (camera: string): boolean =>
    !outlooks.has(camera) || differ(outlooks.get(camera)!, shoot.pose(), NEW_OUTLOOK);

  /** Those that have not been used, and then the first camera at every other turn. */
  function nextCamera(): string | undefined {
    const used = [...outlooks.keys()];
    const due = robot.cameras.filter(hasNews).sort((a, b) => used.indexOf(a) - used.indexOf(b));
    const isFirstsTurn = (camera: string) => camera === robot.cameras[0] && camera !== used.at(-1);
    return due.find((camera) => !outlooks.has(camera)) ?? due.find(isFirstsTurn) ?? due[0];
  }

  /** Resolves to the milliseconds for which it had the link. */
  async function take(camera: string): Promise<number> {
    const [pose, at, began] = [shoot.pose(), Date.now(), performance.now()];
    let milliseconds: number | undefined;
    outlooks.delete(camera);
    outlooks.set(camera, pose);
    try {
      const picture = await robot.picture(camera);
      milliseconds = performance.now() - began;
      shoot.store({ camera, jpeg: await shrunk(picture.jpeg), x: pose.x, y: pose.y, at });
      taken++;
    } catch (error) {
      // A dead camera or a lost link is the task's to report, and after its end the memory may have closed.
      if (!(error instanceof RobotFault) && !signal.aborted) shoot.complain(error);
    }
    return milliseconds ?? performance.now() - began;
  }

  while (!signal.aborted) {
    const camera = nextCamera();
    const busy = camera === undefined ? 0 : await take(camera);
    const rest = REST.milliseconds * 2 ** Math.floor(taken / REST.doublesAfter);
    await sleep(Math.max(rest, busy / LINK_SHARE), null, { signal }).catch(() => null);
  }
  const [first] = robot.cameras;
  if (first !== undefined && hasNews(first)) await take(first);
}

/** One at a time, however many robots there are, or sharp's threads would leave Stop no core. */
const shrinking = new Line();

const shrunk = (jpeg: Buffer): Promise<Buffer> =>
  shrinking.join(() =>
    sharp(jpeg)
      .resize(VIEW.side, VIEW.side, { fit: 'inside', withoutEnlargement: true })
      .jpeg({ quality: VIEW.quality })
      .toBuffer(),
  );
