import { z } from 'zod';
import type { Feedback } from '../../api/records.ts';
import { pathUpTo } from '../../geometry/path.ts';
import { advance, distance, radians } from '../../geometry/pose.ts';
import { USUAL_STRIDE } from '../../robot/robot.ts';
import { driving, type Drive } from '../motion/drive.ts';
import { follow } from '../motion/follower.ts';
import { isStillClosed } from '../motion/journey.ts';
import { zoneAt } from '../motion/keep-out.ts';
import { clearLength } from '../motion/way.ts';
import { metres, rounded } from '../wording.ts';
import { defineTool } from './tool.ts';

export const MOVE_IN_WORDS = `Drive straight forward ${USUAL_STRIDE.metres} m, or turn ${USUAL_STRIDE.degrees}° left or right on the spot`;
export const MAX_REPEAT = 120;

/** Stopping short by this much leaves room to turn and go on. */
const STAND_OFF = 0.15;

export const move = defineTool({
  description: `${MOVE_IN_WORDS}, \`repeat\` times. Stops short of anything in the way.`,
  input: z.object({
    direction: z.enum(['forward', 'left', 'right']),
    repeat: z.int().min(1).max(MAX_REPEAT).default(1),
  }),

  summarise: ({ direction, repeat }, { robot: { stride } }) =>
    direction === 'forward'
      ? `Move forward ${metres(repeat * stride.metres)}`
      : `Turn ${direction} ${repeat * stride.degrees}°`,

  run: ({ direction, repeat }, context) =>
    driving(context, async (drive): Promise<Feedback> => {
      const { stride } = context.robot;
      if (direction === 'forward') return goStraight(drive, repeat * stride.metres);
      const angle = repeat * stride.degrees;
      const hasMessage = () => context.hasUnreadMessage();
      if (await drive.turnBy(radians(direction === 'left' ? angle : -angle), hasMessage)) {
        return { outcome: 'arrived', message: `Turned ${angle}° ${direction}.` };
      }
      return hasMessage()
        ? { outcome: 'interrupted', message: 'Halted part of the way round, to read a message.' }
        : { outcome: 'blocked', message: 'The robot did not turn as it was told.' };
    }),
});

async function goStraight(drive: Drive, length: number): Promise<Feedback> {
  const { robot, surroundings } = drive.context;
  const start = robot.pose;
  const end = advance(start, start.yaw, length);
  const report = (outcome: Feedback['outcome'], cause: string): Feedback => ({
    outcome,
    message: `Moved ${metres(distance(start, robot.pose))}${cause}.`,
    distanceLeft: rounded(distance(robot.pose, end)),
  });

  await surroundings.terrain.makeRoomFor(end);
  for (;;) {
    const line = [robot.pose, end] as const;
    const clear = clearLength(line, surroundings.terrain.costs, surroundings.radius);
    const isClear = clear > distance(...line) - 0.01;
    const path = isClear ? line : pathUpTo(line, clear - STAND_OFF);
    const ending = await follow(drive, path, {
      isOutdated: () => drive.context.hasUnreadMessage(),
      isExact: true,
    });
    if (ending.reason === 'door' && (await isStillClosed(drive, ending.door))) {
      return { ...report('door_closed', ' up to a closed door'), doorId: ending.door.id };
    }
    if (ending.reason === 'traffic') {
      return report('blocked', ` of ${metres(length)}: ${ending.ruling.other.name} is in the way`);
    }
    if (ending.reason === 'arrived') await drive.turnTo(start.yaw);
    if (ending.reason === 'arrived' && isClear) return report('arrived', '');
    if (drive.context.hasUnreadMessage())
      return report('interrupted', ', and halted to read a message');
    if (ending.reason === 'arrived' || ending.reason === 'stalled') {
      const zone = zoneAt(
        drive.context,
        advance(robot.pose, start.yaw, STAND_OFF),
        2 * surroundings.radius,
      );
      const cause = zone ? `the keep-out zone "${zone.name}"` : 'something';
      return report('blocked', ` of ${metres(length)}: ${cause} is in the way`);
    }
  }
}
