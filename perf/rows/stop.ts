import { percentile, type Row } from '../figure.ts';
import { TARGET_MS } from '../stop-button.ts';
import { timeStops } from '../stopping.ts';

export const measure: Row = async () => {
  const { ofOne, ofAll, atRest } = await timeStops(8, 60);
  return [
    {
      what: 'Stop, from the call to the frame, with 8 robots driving and that map arriving: p99',
      value: percentile([...ofOne, ...ofAll], 99),
      unit: 'ms',
      target: { atMost: TARGET_MS },
      baseline: { what: 'with all at rest', value: percentile(atRest, 99) },
      samples: ofOne.length + ofAll.length,
    },
    { what: 'The slowest of them', value: Math.max(...ofOne, ...ofAll), unit: 'ms', samples: 1 },
    {
      what: 'The slowest Stop for all, to the last robot’s frame',
      ...{ value: Math.max(...ofAll), unit: 'ms', samples: ofAll.length },
    },
  ];
};
