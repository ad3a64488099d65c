import { isDeepStrictEqual } from 'node:util';
import { messageOf, Refusal } from '../api/errors.ts';
import type { ROBOT_METHODS } from '../api/robot-methods.ts';
import type { Member } from '../harness/fleet/member.ts';
import { diagnose } from '../robot/doctor/diagnose.ts';
import { readProfile, writeProfile } from '../robot/profile-file.ts';
import { done, type Handlers, type Parts } from './handler-types.ts';

export function robotHandlers({
  memory,
  fleet,
  tasks,
  handDriving,
}: Parts): Handlers<keyof typeof ROBOT_METHODS> {
  const oneOrAll = (id: string | undefined): Member[] => (id ? [fleet.get(id)] : fleet.all());
  const takeOffDuty = (member: Member, why: string): void => {
    handDriving.revoke(member);
    tasks.pauseAll(member.id, why);
  };
  const reviewed = (member: Member) => {
    member.review();
    return member.describe();
  };

  return {
    'robots.add': ({ name, url, corrections }) => fleet.add(name, url, corrections).describe(),
    'robots.list': () => fleet.all().map((member) => member.describe()),
    'robots.update': ({ id, url, corrections, ...settings }) => {
      const member = fleet.get(id);
      const before = { url: member.entry.url, corrections: member.entry.corrections };
      const after = { url: url ?? before.url, corrections: corrections ?? before.corrections };
      fleet.checkIsFree(member, after.url, after.corrections);
      if (settings.chargingPlaceId) memory.places.get(settings.chargingPlaceId);
      member.update(settings);
      if (!isDeepStrictEqual(before, after)) {
        takeOffDuty(member, "The robot's setup was changed.");
        member.robot?.helm.stop();
        fleet.reconnect(member, after);
      }
      return reviewed(member);
    },
    'robots.remove': async ({ id }) => {
      const member = fleet.get(id);
      member.latchStop(true);
      handDriving.revoke(member);
      tasks.cancelAll(id);
      await fleet.remove(member);
      return {};
    },
    'robots.stop': ({ robotId }) => {
      const members = oneOrAll(robotId);
      // Every robot is halted before anything waits for the disk.
      for (const member of members) member.latchStop(true);
      let failure: unknown;
      for (const member of members) {
        try {
          takeOffDuty(member, 'Stop was pressed.');
          member.update({ stopped: true });
        } catch (error) {
          failure = error;
        }
      }
      if (failure) {
        const message = `Stop is latched, but a restart would release it. ${messageOf(failure)}`;
        throw new Refusal('storage', message, { cause: failure });
      }
      return members.map(reviewed);
    },
    'robots.release': ({ robotId }) =>
      oneOrAll(robotId).map((member) => {
        member.update({ stopped: false });
        member.latchStop(false);
        return reviewed(member);
      }),
    'robots.check': ({ url, corrections }) => diagnose(url, corrections),
    'robots.profile': ({ id }) => {
      const { profile, corrections } = fleet.get(id).entry;
      return { profile, corrections };
    },
    'robots.setPose': ({ id, floor, ...pose }) => {
      const member = fleet.get(id);
      member.setPose(pose, floor);
      takeOffDuty(member, "The robot's pose was set.");
      member.trace.show({ trail: [] });
      return reviewed(member);
    },
    'profiles.write': ({ profile }) => ({ text: writeProfile(profile) }),
    'profiles.read': ({ text }) => readProfile(text),

    'drive.take': ({ robotId }) => ({
      lease: handDriving.take(fleet.get(robotId), () =>
        tasks.pauseAll(robotId, 'An operator took the controls.'),
      ),
    }),
    'drive.move': (command) => ({ heldBy: handDriving.move(command) }),
    'drive.release': done(({ lease }) => handDriving.release(lease)),
  };
}
