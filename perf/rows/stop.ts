import { percentile, type Row } from '../figure.ts';
import { timeStops } from '../stopping.ts';

export const measure: Row = async () => {
  const { ofOne, ofAll, atRest } = await timeStops(8, 60);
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
