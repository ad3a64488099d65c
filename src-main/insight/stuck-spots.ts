import type { Period, StuckSpot } from '../api/insight-methods.ts';
import type { Memory } from '../memory/memory.ts';
import { pacing } from '../memory/pace.ts';
import type { PastHoldup } from '../memory/statistics.ts';
import { Clusters } from './clusters.ts';
import { Calendar } from './calendar.ts';

const MOST = { spotsOnAFloor: 50, holdupsOfASpot: 10 };
const NEAR_A_PLACE = 5;

/** Where robots were held up during a period, worst first. */
export async function stuckSpotsOf(memory: Memory, period: Period): Promise<StuckSpot[]> {
  const pace = pacing();
  const floors = new Map<string, Clusters<PastHoldup>>();
  for (const holdup of memory.statistics.holdups(new Calendar(period.timeZone).spanOf(period))) {
    if (holdup.robotId === (period.robotId ?? holdup.robotId)) {
      if (!floors.has(holdup.floorId)) floors.set(holdup.floorId, new Clusters());
      floors.get(holdup.floorId)!.add(holdup);
    }
    await pace();
  }

  const spots: StuckSpot[] = [];
  for (const [floorId, clusters] of floors) {
    const found: PastHoldup[][] = [];
    for (const cluster of clusters.take()) {
      found.push(cluster);
      await pace();
    }
    found.sort((a, b) => b.length - a.length);
    for (const cluster of found.slice(0, MOST.spotsOnAFloor)) {
      spots.push(spotOf(memory, floorId, cluster));
      await pace();
    }
  }
  return spots.sort((a, b) => b.count - a.count);
}

function spotOf({ floors, statistics }: Memory, floorId: string, cluster: PastHoldup[]): StuckSpot {
  const mean = (axis: 'x' | 'y'): number =>
    cluster.reduce((sum, holdup) => sum + holdup[axis], 0) / cluster.length;
  const middle = { x: mean('x'), y: mean('y') };
  return {
    ...middle,
    floor: floors.get(floorId).name,
    near: statistics.nearestPlaceName(floorId, middle, NEAR_A_PLACE) ?? null,
    count: cluster.length,
    causes: [...Map.groupBy(cluster, ({ cause }) => cause)]
      .map(([cause, { length }]) => ({ cause, count: length }))
      .sort((a, b) => b.count - a.count),
    holdups: cluster
      .toSorted((a, b) => b.heldAt - a.heldAt)
      .slice(0, MOST.holdupsOfASpot)
      .map(({ taskId, robotId, cause, detail, heldAt }) => {
        return { taskId, robotId, goal: statistics.goalOf(taskId), cause, detail, heldAt };
      }),
  };
}
