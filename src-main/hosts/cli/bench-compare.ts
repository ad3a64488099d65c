import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import { labelOf } from '../../bench/report/table.ts';
import { compareResults, type MetricChange, type Pairing } from '../../bench/scores/compare.ts';
import type { Difference } from '../../bench/scores/differences.ts';
import { readResults } from '../../bench/scores/files.ts';
import { figure, METRICS, type Metric } from '../../bench/scores/metrics.ts';
import { OUTCOMES } from '../../bench/scores/outcome.ts';
import { Condition } from '../../bench/settings.ts';
import { count, printResult, table, type OutputOptions } from './output.ts';

export interface CompareOptions extends OutputOptions {
  conditions?: string;
}

const MAX_CELL = 44;

function parseConditions(text: string): [Condition, Condition] {
  const names = text.split(',').map((name) => name.trim());
  const parsed = z.tuple([Condition, Condition]).safeParse(names);
  if (parsed.success) return parsed.data;
  throw new Refusal(
    'invalid_input',
    `--conditions takes two, such as reset,transfer. There are ${Condition.options.join(', ')}.`,
  );
}

/** Long values, such as prompts, are shown from just before where they part. */
function differenceRow({ setting, a, b }: Difference): string[] {
  const [one, other] = [a, b].map((value) => {
    if (value === null) return 'none';
    return typeof value === 'string' ? value : JSON.stringify(value);
  }) as [string, string];
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const from = same > MAX_CELL - 10 ? same - 10 : 0;
  const clip = (text: string) =>
    (from > 0 ? '…' : '') +
    text.slice(from, from + MAX_CELL) +
    (text.length > from + MAX_CELL ? '…' : '');
  return [setting, clip(one), clip(other)];
}

function metricRow(metric: Metric, { a, b, difference, interval }: MetricChange): string[] {
  const signed = (value: number) => {
    const size = figure(metric, Math.abs(value));
    return Number(size) === 0 ? size : `${value < 0 ? '-' : '+'}${size}`;
  };
  return [
    METRICS[metric].label,
    figure(metric, a),
    figure(metric, b),
    signed(difference),
    interval.map(signed).join(' to '),
  ];
}

function pairingLines({
  conditions,
  unpaired,
  metrics,
  success,
  changed,
  count: pairs,
}: Pairing): string[] {
  const name =
    conditions.a === conditions.b ? conditions.a : `${conditions.a} of A, ${conditions.b} of B`;
  const leftOut =
    unpaired.a.length + unpaired.b.length > 0
      ? `; left out, ${unpaired.a.length} only in A and ${unpaired.b.length} only in B`
      : '';
  const p = success.p < 0.001 ? '< 0.001' : `= ${success.p.toFixed(3)}`;
  return [
    '',
    `${name}: ${count(pairs, 'paired episode')}${leftOut}`,
    ...table([
      ['', 'A', 'B', 'B - A', '95% interval'],
      ...Object.entries(metrics).map(([metric, change]) => metricRow(metric as Metric, change)),
    ]),
    `Successes: ${success.gained} gained, ${success.lost} lost; McNemar's exact p ${p}.`,
    ...table(changed.map(({ id, a, b }) => ['', id, `A: ${OUTCOMES[a]}`, `B: ${OUTCOMES[b]}`])),
  ];
}

export async function benchCompare(
  pathA: string,
  pathB: string,
  options: CompareOptions,
): Promise<void> {
  const chosen = options.conditions === undefined ? undefined : parseConditions(options.conditions);
  const [ofA, ofB] = [await readResults(pathA), await readResults(pathB)];
  const { differences, pairings } = compareResults(ofA, ofB, chosen);
  const a = { path: pathA, label: labelOf(ofA.settings) };
  const b = { path: pathB, label: labelOf(ofB.settings) };
  printResult(options, { a, b, differences, pairings }, [
    `A: ${a.path}. ${a.label}`,
    `B: ${b.path}. ${b.label}`,
    '',
    ...(differences.length > 0
      ? table([['Differs', 'A', 'B'], ...differences.map(differenceRow)])
      : ['Their versions, settings and worlds are the same.']),
    ...pairings.flatMap(pairingLines),
  ]);
}
