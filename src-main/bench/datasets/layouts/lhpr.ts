import { basename } from 'node:path';
import { z } from 'zod';
import { Refusal } from '../../../api/errors.ts';
import { validate } from '../../../api/validate.ts';
import { JSON_ENDING } from '../files.ts';
import type { Aim } from '../mission.ts';
import type { Layout } from './layout.ts';

const MOVE = /^\s*Move_to\(\s*['"]?(.+)_(\d+)['"]?\s*\)\s*$/;
const SPOT_CAMERA_HEIGHT = 0.5;

const Task = z.object({
  'Task instruction': z.string(),
  Scene: z.string().min(1),
  Robot: z.string(),
  'Subtask list': z.array(z.string()).max(100),
  gt_step: z.array(z.number().nonnegative()),
});

export const lhpr: Layout = {
  recognises: ({ fields }) => 'Subtask list' in fields,
  idOf: ({ file, key }) => `${basename(file).replace(JSON_ENDING, '')}-${key}`,

  open: () =>
    Promise.resolve(({ fields }) => {
      const task = validate(Task, fields);
      const moves = task['Subtask list'].filter((subtask) => subtask.includes('Move_to'));
      if (moves.length !== task.gt_step.length) {
        throw new Refusal(
          'invalid_file',
          `it has ${moves.length} Move_to subtasks, and ${task.gt_step.length} numbers in gt_step`,
        );
      }
      const aims = moves.map((move, i): Aim => {
        const [, category, region] = MOVE.exec(move) ?? [];
        if (!category || !region)
          throw new Refusal('invalid_file', `"${move}" is not like Move_to('towel_3')`);
        return {
          kind: 'description',
          // Each goal is a task of its own, whose Navigator must be told how far the last ones got.
          words: `Go to target ${i + 1} of ${moves.length} in this task: ${task['Task instruction']}`,
          wanted: { annotation: { category, region } },
          groundTruthSteps: task.gt_step[i],
        };
      });
      const cameraHeight = task.Robot.toLowerCase() === 'spot' ? SPOT_CAMERA_HEIGHT : undefined;
      return { scene: task.Scene, start: null, cameraHeight, aims };
    }),
};
