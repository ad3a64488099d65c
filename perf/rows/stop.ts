import { percentile, type Row } from '../figure.ts';
import { timeStops } from '../stopping.ts';

export const measure: Row = async () => {
  const times = await timeStops(Number(process.env.N ?? 8), 25);
  const { ofOne, ofAll, atRest } = times;
  console.error(
    times.atWork,
    times.cpuShare,
    ofAll.map(Math.round),
    ofOne
      .toSorted((a, b) => b - a)
      .slice(0, 15)
      .map(Math.round),
  );
  return [
    {
      what: 'Stop, from the call to the frame, with 8 robots driving and that map arriving: p99',
      value: percentile([...ofOne, ...ofAll], 99),
      unit: 'ms',
      target: { atMost: 50 },
      baseline: { what: 'with all at rest', value: percentile(atRest, 99) },
      samples: ofOne.length + ofAll.length,
    },
  ];
};
