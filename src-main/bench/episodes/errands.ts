import { Objective } from '../../../native-bridge/simulator/referee/objective.ts';
import type { Point, Pose } from '../../geometry/pose.ts';
import type { Dice } from '../dice.ts';
import type { Settings } from '../settings.ts';
import type { WorldErrand, WorldGoal } from './episode.ts';
import type { Floor } from './floor.ts';
import { drawAim, plan, type GoalKind } from './goals.ts';

/** By the shortest path. */
const LEAST_DISTANCE = 5;
const SEQUENCE = { least: 5, most: 10 };
const TRIES = { draws: 400, aims: 40, starts: 150, errands: 5 };

const KINDS = {
  route: ['instruction'],
  object: ['category'],
  instance: ['look-alike'],
  sequence: ['category', 'description', 'picture'],
} as const;

type Terms = Pick<Settings, 'suite' | 'navigator'>;

export const isFairStart = (spot: Point, objective: Objective): boolean =>
  !objective.isInSightFrom(spot) && objective.shortest.metresFrom(spot) >= LEAST_DISTANCE;

/** Null if the world has no room for one. None of its goals is worded as any of `besides`. */
export function drawErrand(
  floor: Floor,
  { suite, navigator }: Terms,
  dice: Dice,
  besides: readonly string[] = [],
): WorldErrand | null {
  // The built-in policy cannot look at a picture.
  const kinds = KINDS[suite].filter((kind) => kind !== 'picture' || navigator !== 'built-in');
  const length =
    suite === 'sequence' ? Math.floor(dice.between(SEQUENCE.least, SEQUENCE.most + 1)) : 1;
  for (let tries = 0; tries < TRIES.errands; tries++) {
    const goals: WorldGoal[] = [];
    while (goals.length < length) {
      const last = goals.at(-1);
      const [x = 0, y = 0] = last?.reference.at(-1) ?? [];
      const next = drawGoal(floor, kinds, dice, besides, last && { x, y, yaw: 0 });
      if (!next) break;
      goals.push(next);
    }
    if (goals.length === length) return goals as WorldErrand;
    if (goals.length === 0) break;
  }
  return null;
}

/** Far enough from the start, and out of sight of it. The start is drawn too, unless it is given. */
function drawGoal(
  floor: Floor,
  kinds: readonly GoalKind[],
  dice: Dice,
  besides: readonly string[],
  given: Pose | undefined,
): WorldGoal | null {
  for (let draws = 0, aims = 0; draws < TRIES.draws && aims < TRIES.aims; draws++) {
    const aim = drawAim(dice.oneOf(kinds)!, floor, dice);
    if (!aim || besides.includes(aim.words)) continue;
    aims++;
    const objective = new Objective(floor.ground, aim.wanted);
    for (let starts = 0; starts < (given ? 1 : TRIES.starts); starts++) {
      const spot = given ?? floor.drawSpot(dice);
      if (!spot || !isFairStart(spot, objective)) continue;
      const planned = plan(aim, objective, { yaw: dice.between(-Math.PI, Math.PI), ...spot });
      if (planned) return planned;
    }
  }
  return null;
}
