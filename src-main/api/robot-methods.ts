import { z } from 'zod';
import { byId, id, name, nothing } from './inputs.ts';
import { Corrections, Diagnosis, Profile } from './profile.ts';
import { Pose, Robot } from './records.ts';

const url = z.url({ protocol: /^wss?$/, error: 'must be a ws:// or wss:// address' }).max(2000);
const oneOrAllRobots = z.object({ robotId: id.optional() });
const share = z.number().min(-1).max(1);

export const ROBOT_METHODS = {
  'robots.add': {
    does:
      'Adds a robot by its rosbridge address. A known address returns its robot, unless ' +
      '`corrections` names another namespace.',
    input: z.object({ name, url, corrections: Corrections.default({}) }),
    result: Robot,
  },
  'robots.list': { does: 'Lists the robots.', input: nothing, result: z.array(Robot) },
  'robots.update': {
    does: "Changes the fields given. A new address or new corrections pause the robot's tasks and connect again.",
    input: byId.extend({
      name: name.optional(),
      url: url.optional(),
      corrections: Corrections.optional(),
      lowBattery: z.number().min(0).max(100).optional(),
      chargingPlaceId: id.nullable().optional(),
    }),
    result: Robot,
  },
  'robots.remove': {
    does: 'Stops and disconnects a robot, and cancels its tasks. What it learnt stays.',
    input: byId,
    result: nothing,
  },
  'robots.stop': {
    does: 'Latches Stop for one robot or all, and pauses their tasks.',
    input: oneOrAllRobots,
    result: z.array(Robot),
  },
  'robots.release': {
    does: 'Releases Stop. Paused tasks stay paused.',
    // A misspelt field must not release every robot.
    input: z.strictObject(oneOrAllRobots.shape),
    result: z.array(Robot),
  },
  'robots.check': {
    does: 'Runs the checklist of `evolife doctor` on an address. It publishes nothing.',
    input: z.object({ url, corrections: Corrections.default({}) }),
    result: Diagnosis,
  },
  'robots.profile': {
    does: "Returns the profile that a robot last connected with, and the operator's part of it.",
    input: byId,
    result: z.object({ profile: Profile.nullable(), corrections: Corrections }),
  },
  'robots.setPose': {
    does:
      'Says where a robot stands, and pauses its tasks. One that localises itself is sent ' +
      '`/initialpose`. One with only odometry is put on `floor`, which is made if it is new.',
    input: Pose.extend({ id, floor: name.optional() }),
    result: Robot,
  },
  'profiles.write': {
    does: 'Returns a profile as the text of a file to share.',
    input: z.object({ profile: Corrections }),
    result: z.object({ text: z.string() }),
  },
  'profiles.read': {
    does: 'Reads the text of a profile file, in YAML or JSON.',
    input: z.object({ text: z.string().max(100_000) }),
    result: Corrections,
  },

  'drive.take': {
    does: "Takes a robot's controls, and pauses its tasks. The lease lapses after 2 s without `drive.move`.",
    input: z.object({ robotId: id }),
    result: z.object({ lease: z.string() }),
  },
  'drive.move': {
    does:
      'Drives at a share of top speed for 0.4 s. Call it ten times a second, with zeros to stand ' +
      'still and a rising `sequence`. `heldBy` says what keeps the robot from obeying in full.',
    input: z.object({ lease: id, sequence: z.int(), forward: share, turn: share }),
    result: z.object({
      heldBy: z.enum(['obstacle', 'zone', 'link', 'laser', 'goal']).nullable(),
    }),
  },
  'drive.release': {
    does: 'Sends zero, and gives up the controls.',
    input: z.object({ lease: id }),
    result: nothing,
  },
} as const;
