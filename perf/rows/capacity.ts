import { percentile, type Figure, type Row } from '../figure.ts';
import { TARGET_MS } from '../stop-button.ts';
import { timeStops } from '../stopping.ts';

const FLEETS = [16, 24, 32];
const SECONDS = 60;
/** A fleet that has been paused or dropped for being neglected is not one that the console holds. */
const LEAST_AT_WORK = 0.9;

export const measure: Row = async () => {
  const tried: Figure[] = [];
  const holds: boolean[] = [];
  for (const robots of FLEETS) {
    const { ofOne, ofAll, atWork, cpuShare } = await timeStops(robots, SECONDS);
    const stops = [...ofOne, ...ofAll];
    const value = percentile(stops, 99);
    tried.push({
      what: `Stop with ${robots} robots, ${Math.round(100 * atWork)}% of them at work: p99`,
      ...{ value, unit: 'ms', samples: stops.length },
      baseline: { what: 'share of a core', value: 100 * cpuShare, unit: '%' },
    });
    holds.push(value <= TARGET_MS && atWork >= LEAST_AT_WORK);
  }
  // A larger fleet that passes after a smaller one has failed was lucky.
  const held = FLEETS.findLast((_, index) => holds.slice(0, index + 1).every(Boolean)) ?? 0;
  return [
    {
      what: 'Robots driving with Stop still inside its target',
      ...{ value: held, unit: 'robots', target: { atLeast: 32 }, samples: tried.length },
    },
    ...tried,
  ];
};
