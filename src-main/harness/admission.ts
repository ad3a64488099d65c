import { Refusal } from '../api/errors.ts';
import type { Memory } from '../memory/memory.ts';
import type { NewStage } from '../memory/task-log.ts';
import { goalKeyOf } from '../memory/words.ts';
import type { Member } from './fleet/member.ts';

// Whether a robot may be given a task.

export function checkIsWilling({ name, stopped, isHandDriven, robot, problem }: Member): void {
  if (stopped) throw new Refusal('stopped', `Stop is latched for ${name}. Release it first.`);
  if (isHandDriven) throw new Refusal('conflict', `${name} is being driven by hand.`);
  if (robot && problem) throw new Refusal('conflict', problem);
}

/** Refuses a task that the robot cannot take. Returns the place that it is for, if any. */
export function admit(
  memory: Memory,
  member: Member,
  stages: NewStage[],
  chosenPlaceId: string | undefined,
): string | null {
  checkIsWilling(member);
  const placeId = chosenPlaceId ?? chargerCalled(memory, member, stages);
  if (placeId && stages.length > 1)
    throw new Refusal('invalid_input', 'placeId goes with a single goal.');
  if (placeId) checkCanReach(memory, member, placeId);
  const flat = tooFlatFor(memory, member, placeId);
  if (flat) throw new Refusal('conflict', flat);
  return placeId;
}

/** Why a robot's battery keeps it from a new task, unless that is to go and charge. */
export function tooFlatFor(
  { places }: Memory,
  { name, isLowOnBattery, chargingPlaceId, entry }: Member,
  placeId: string | null,
): string | null {
  if (!isLowOnBattery || (placeId !== null && placeId === chargingPlaceId)) return null;
  const offer = chargingPlaceId
    ? `Send it to its charging place, ${chargingPlaceId} "${places.get(chargingPlaceId).name}"`
    : 'Charge it, or give it a charging place to go to';
  return `The battery of ${name} is below ${entry.lowBattery}%, so it takes no new task. ${offer}.`;
}

function checkCanReach(
  { places, floors, routes }: Memory,
  { localisation }: Member,
  placeId: string,
): void {
  const { status, name, floor } = places.resolve(placeId);
  if (status !== 'active')
    throw new Refusal('conflict', 'That place is retired. Restore it first.');
  const [from, to] = [localisation?.floorId, floors.named(floor).id];
  if (from && from !== to && !routes.crossingTowards(from, to))
    throw new Refusal('conflict', `"${name}" is on ${floor}, and no remembered route leads there.`);
}

/** A flat robot may be sent to its charging place in words too. */
function chargerCalled(
  { places }: Memory,
  { isLowOnBattery, chargingPlaceId }: Member,
  [stage, ...others]: NewStage[],
): string | null {
  if (!isLowOnBattery || !chargingPlaceId || !stage || others.length > 0) return null;
  const { name, aliases } = places.get(chargingPlaceId);
  return [name, ...aliases].map(goalKeyOf).includes(goalKeyOf(stage.goal)) ? chargingPlaceId : null;
}
