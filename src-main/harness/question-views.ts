import type { NewRequest } from '../memory/dialogue.ts';
import { captureFrame, type Frame } from '../perception/frame.ts';
import { sightOf } from '../perception/sight.ts';
import { fromLiveCameras, type Robot } from '../robot/robot.ts';

/** Seconds for which what a Navigator was shown will do for the operator. */
const FRESH = 30;

/**
 * The photos for a question's card, each of which the operator can point on. They are those that the
 * Navigator is asking about, if it has just been shown any, so the card waits for no camera.
 */
export async function questionViews(
  robot: Robot,
  shown: Frame[] = [],
): Promise<NewRequest['views']> {
  const isFresh =
    shown.length > 0 && shown.every(({ picture }) => robot.now - picture.stamp < FRESH);
  const frames = isFresh
    ? shown
    : await fromLiveCameras(robot.cameras.map((camera) => captureFrame(robot, camera)));
  return frames.map((frame) => ({
    camera: frame.name,
    jpeg: frame.picture.jpeg,
    sight: sightOf(frame, robot.elevation),
  }));
}
