import type { NewRequest } from '../memory/dialogue.ts';
import { captureFrame } from '../perception/frame.ts';
import { sightOf } from '../perception/sight.ts';
import { fromLiveCameras, type Robot } from '../robot/robot.ts';

/** The photos for a question's card, each of which the operator can point on. */
export async function questionViews(robot: Robot): Promise<NewRequest['views']> {
  const frames = await fromLiveCameras(robot.cameras.map((camera) => captureFrame(robot, camera)));
  return frames.map((frame) => ({ ...frame.picture, sight: sightOf(frame, robot.elevation) }));
}
