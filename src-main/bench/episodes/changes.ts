import { Ground } from '../../../native-bridge/simulator/referee/ground.ts';
import { Objective } from '../../../native-bridge/simulator/referee/objective.ts';
import type { Furniture } from '../../../native-bridge/simulator/worlds/world.ts';
import { pathLength } from '../../geometry/path.ts';
import type { Dice } from '../dice.ts';
import type { Spot } from '../trial.ts';
import { withChanges, type Changes, type Episode, type WorldErrand } from './episode.ts';
import { isFairStart } from './errands.ts';
import type { Floor } from './floor.ts';
import { targetsOf } from './goals.ts';

const MOVED_SHARE = 0.2;
const SHUT_SHARE = 0.5;
const TRIES = 15;

/**
 * The same errand after things have been moved and doors shut, in such a way that it can still be done.
 * The start stays far from the goal and out of its sight, unless the world has no room for that.
 */
export async function drawChanges(
  floor: Floor,
  errand: WorldErrand,
  dice: Dice,
): Promise<Required<Episode>['changed']> {
  const { world } = floor.ground;
  const shut = world.doors.filter(() => dice.share() < SHUT_SHARE).map(({ name }) => name);
  let doable: Episode['changed'];
  for (let tries = 0; tries < TRIES; tries++) {
    const changes = { shut, moved: drawMoves(floor, errand, dice) };
    const ground = await Ground.of(withChanges(world, changes));
    const replanned = replan(ground, errand);
    if (!replanned) continue;
    const [{ start, wanted }] = replanned;
    if (isFairStart(start, new Objective(ground, wanted))) return { changes, errand: replanned };
    doable ??= { changes, errand: replanned };
  }
  return doable ?? { changes: { shut, moved: [] }, errand };
}

/** A fifth of the furniture, and the piece that the first goal led to, wherever there is room for them. */
function drawMoves(floor: Floor, [{ wanted, reference, start }]: WorldErrand, dice: Dice) {
  const { furniture } = floor.ground.world;
  const [x, y] = reference.at(-1)!;
  const target = new Objective(floor.ground, wanted).pieceAt({ x, y });
  const others = furniture.filter((piece) => piece !== target && dice.share() < MOVED_SHARE);
  const moved: Changes['moved'] = [];
  const placed: Furniture[] = [];
  for (const piece of target ? [target, ...others] : others) {
    const to = piece.kind === 'lift' ? null : floor.drawPlaceFor(piece, dice, placed, start);
    if (!to) continue;
    moved.push({ piece: furniture.indexOf(piece), to });
    placed.push({ ...piece, ...to });
  }
  return moved;
}

function replan(ground: Ground, errand: WorldErrand): WorldErrand | null {
  let { start } = errand[0];
  const goals = errand.flatMap((planned) => {
    const objective = new Objective(ground, planned.wanted);
    const path = objective.easyPathFrom(start) && objective.shortest.pathFrom(start);
    if (!path) return [];
    const goal = {
      ...planned,
      goal: { ...planned.goal, targets: targetsOf(objective) },
      start,
      shortest: pathLength(path),
      reference: path.map(({ x, y }): Spot => [x, y]),
    };
    start = { ...path.at(-1)!, yaw: 0 };
    return goal;
  });
  return goals.length === errand.length ? (goals as WorldErrand) : null;
}
