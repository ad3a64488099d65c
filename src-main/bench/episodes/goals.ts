import { landmarkAt } from '../../../native-bridge/simulator/referee/landmarks.ts';
import { cornersOf } from '../../../native-bridge/simulator/referee/legs.ts';
import {
  labelOf,
  type Objective,
  type Wanted,
} from '../../../native-bridge/simulator/referee/objective.ts';
import { pathLength, type Path } from '../../geometry/path.ts';
import type { Pose } from '../../geometry/pose.ts';
import type { Dice } from '../dice.ts';
import { legsInWords } from '../guides/legs-in-words.ts';
import type { Goal, Spot, Target } from '../trial.ts';
import type { WorldGoal } from './episode.ts';
import type { Floor } from './floor.ts';
import {
  anyOf,
  describablePieces,
  descriptionOf,
  isOfCategory,
  lookAlikesOf,
  PICTURE_WORDS,
} from './wording.ts';

const SUCCESS_DISTANCE = { thing: 0.25, instruction: 3 };
/** A longer way makes an instruction that nobody would give in one breath. */
const LONGEST_INSTRUCTION = { metres: 30, legs: 8 };

export type GoalKind = Goal['kind'] | 'look-alike';

/** What is wanted, before it is known where from. An instruction's words depend on that. */
export interface Aim {
  kind: Goal['kind'];
  words: string;
  wanted: Wanted;
}

/** Null where the draw came to nothing. */
export function drawAim(kind: GoalKind, floor: Floor, dice: Dice): Aim | null {
  const { world, scene } = floor.ground;
  const { furniture } = world;
  const things = furniture.filter((piece) => piece.kind !== 'box');
  if (kind === 'instruction') {
    const spot = floor.drawSpot(dice);
    const landmark = spot && landmarkAt(world, scene, spot, spot);
    return landmark ? { kind, words: `Stop by the ${landmark}.`, wanted: { spot } } : null;
  }
  if (kind === 'category') {
    const category = dice.oneOf([...new Set(things.map((piece) => piece.kind))]);
    if (!category) return null;
    const pieces = furniture.flatMap((piece, i) => (isOfCategory(piece, category) ? i : []));
    return { kind, words: anyOf(category), wanted: { pieces } };
  }
  const piece = dice.oneOf(
    (kind === 'picture' ? things : describablePieces(world)).filter(
      (it) => kind !== 'look-alike' || lookAlikesOf(it, furniture).length > 0,
    ),
  );
  if (!piece) return null;
  const wanted = { pieces: [furniture.indexOf(piece)] };
  return kind === 'picture'
    ? { kind, words: PICTURE_WORDS, wanted }
    : { kind: 'description', words: descriptionOf(piece, furniture)!, wanted };
}

/** An aim from a start. Null if it cannot be reached, or put into an instruction. */
export function plan(aim: Aim, objective: Objective, start: Pose): WorldGoal | null {
  const [shortest, easy] = [objective.shortest.pathFrom(start), objective.easyPathFrom(start)];
  if (!shortest || !easy) return null;
  const isInstruction = aim.kind === 'instruction';
  const words = isInstruction ? instructionFor(easy, start, objective) : '';
  if (words === null) return null;
  return {
    goal: {
      kind: aim.kind,
      words: `${words} ${aim.words}`.trim(),
      targets: targetsOf(objective),
      successDistance: SUCCESS_DISTANCE[isInstruction ? 'instruction' : 'thing'],
    },
    wanted: aim.wanted,
    start,
    shortest: pathLength(shortest),
    reference: (isInstruction ? easy : shortest).map(({ x, y }): Spot => [x, y]),
  };
}

function instructionFor(path: Path, start: Pose, { ground }: Objective): string | null {
  const corners = cornersOf(path);
  if (corners.length > LONGEST_INSTRUCTION.legs || pathLength(path) > LONGEST_INSTRUCTION.metres)
    return null;
  const marked = corners.map((corner, i) => ({
    ...corner,
    landmark:
      i === corners.length - 1
        ? null
        : landmarkAt(ground.world, ground.scene, corner, corners[i - 1] ?? start),
  }));
  return legsInWords(start, marked);
}

export function targetsOf({ wanted, pieces }: Objective): Target[] {
  if ('spot' in wanted) return [{ ...wanted.spot, yaw: 0, label: 'the end', depth: 0, width: 0 }];
  return pieces.map((piece) => {
    const { x, y, yaw, size } = piece;
    return { x, y, yaw, label: labelOf(piece), depth: size.depth, width: size.width };
  });
}
