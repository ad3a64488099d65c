import { Refusal } from '../../api/errors.ts';
import { distance, type Point } from '../../geometry/pose.ts';
import { Dice } from '../dice.ts';
import type { Errand, PlannedGoal } from '../episodes/episode.ts';
import { RefereeLink } from '../referee-link.ts';
import type { Dataset, Settings } from '../settings.ts';
import type { Spot } from '../trial.ts';
import { BENCHMARKS } from './benchmarks.ts';
import type { BridgeLink } from './bridge-link.ts';
import type { Aim, Mission, Stance } from './mission.ts';

const STARTS_TRIED = 20;

export interface Plan {
  start: Stance;
  errand: Errand;
  /** How many of its goals no path leads to. */
  unreachable: number;
}

type DatasetSettings = Settings & { dataset: Dataset };

/** Measures a mission on the scene's navmesh. One with no start gets one that leads to every goal. */
export async function planMission(
  mission: Mission,
  settings: DatasetSettings,
  bridge: BridgeLink,
): Promise<Plan> {
  const dice = new Dice(settings.seed, mission.id, 'start');
  let best: Plan | undefined;
  for (
    let tries = mission.start ? 1 : STARTS_TRIED;
    tries > 0 && best?.unreachable !== 0;
    tries--
  ) {
    const { start } = await bridge.begin(mission, settings, dice.seed());
    const yaw = mission.start?.yaw ?? dice.between(-Math.PI, Math.PI);
    const plan = await planFrom({ ...start, yaw }, mission, settings, bridge);
    if (!best || plan.unreachable < best.unreachable) best = plan;
  }
  return best!;
}

async function planFrom(
  start: Stance,
  mission: Mission,
  settings: DatasetSettings,
  bridge: BridgeLink,
): Promise<Plan> {
  const referee = new RefereeLink(bridge);
  const goals: PlannedGoal[] = [];
  let [here, unreachable] = [start, 0];
  for (const aim of mission.aims) {
    if (here !== start) await bridge.begin({ ...mission, start: here }, settings, 0);
    const { success, targets } = await referee.setGoal(aim.wanted);
    if (targets.length === 0 && 'annotation' in aim.wanted) {
      const { category, region } = aim.wanted.annotation;
      throw new Refusal(
        'invalid_file',
        `Episode ${mission.id} needs a "${category}" in region ${region} of ${mission.scene}, whose annotations have none. Are its .semantic files and HM3D's annotated scene_dataset_config.json there?`,
      );
    }
    const planned = unmeasured(aim, here, targets, settings.dataset);
    if (success) {
      const {
        shortest,
        shortest_path: way,
        shortest_path_heights: heights,
      } = await referee.record();
      goals.push({
        ...planned,
        shortest,
        ...(!aim.reference && { reference: way, referenceHeights: heights }),
      });
      const [x, y] = way.at(-1)!;
      here = { x, y, z: heights!.at(-1)!, yaw: here.yaw };
    } else {
      goals.push(planned);
      unreachable++;
    }
  }
  return { start, errand: goals as Errand, unreachable };
}

/** With no path to go by, its distance is the straight line's. */
function unmeasured(aim: Aim, from: Stance, spots: Point[], { benchmark }: Dataset): PlannedGoal {
  const { kind, words, groundTruthSteps, wanted, reference = [from] } = aim;
  const { successDistance, oracleDistance } = BENCHMARKS[benchmark];
  const label =
    'annotation' in wanted ? wanted.annotation.category : (wanted.targets[0]?.label ?? 'the end');
  const targets = spots.map((spot) => ({ ...spot, yaw: 0, label, depth: 0, width: 0 }));
  return {
    goal: { kind, words, targets, successDistance, oracleDistance, groundTruthSteps },
    wanted,
    start: { x: from.x, y: from.y, yaw: from.yaw },
    shortest: spots.length > 0 ? Math.min(...spots.map((spot) => distance(from, spot))) : 0,
    reference: reference.map(({ x, y }): Spot => [x, y]),
    referenceHeights: reference.map(({ z }) => z),
  };
}
