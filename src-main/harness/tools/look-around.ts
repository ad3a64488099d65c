import { z } from 'zod';
import type { Feedback } from '../../api/records.ts';
import { captureFrame, type Frame } from '../../perception/frame.ts';
import { fromLiveCameras } from '../../robot/robot.ts';
import { driving } from '../motion/drive.ts';
import { defineTool } from './tool.ts';

const SIDES = ['left', 'back', 'right'];

export const lookAround = defineTool({
  description:
    'Turn once round on the spot, and end facing as before. The next observation then has views to ' +
    'the left, back and right too, until the robot moves.',
  input: z.object({}),
  isOffered: ({ robot }) => robot.cameras.length > 0 && robot.cameras.length < 4,

  summarise: () => 'Look around',

  run: (_, context) =>
    driving(context, async (drive): Promise<Feedback> => {
      const { robot, surroundings } = context;
      const { yaw } = robot.pose;
      const stuck: Feedback = {
        outcome: 'blocked',
        message: 'The robot did not turn as it was told.',
      };
      const frames: Frame[] = [];
      for (const [quarter, side] of SIDES.entries()) {
        if (!(await drive.turnTo(yaw + ((quarter + 1) * Math.PI) / 2))) return stuck;
        const cameras = robot.cameras.includes(side) ? [] : robot.cameras.slice(0, 1);
        frames.push(
          ...(await fromLiveCameras(
            cameras.map((camera) => captureFrame(robot, camera, { name: side })),
          )),
        );
      }
      if (!(await drive.turnTo(yaw))) return stuck;
      surroundings.gathered = frames;
      return {
        outcome: 'done',
        message: `Gathered views: ${frames.map(({ name }) => name).join(', ') || 'none'}.`,
      };
    }),
});
