import type { Model } from '../../api/models.ts';
import { simulatorOf } from '../meanings.ts';
import { figure, METRICS, metricsOf } from '../scores/metrics.ts';
import { conditionsOf, type Results } from '../scores/results.ts';
import type { Settings } from '../settings.ts';

/** In place of a figure that nothing was measured for. */
export const NONE = '-';

const nameOf = (model: Model | null): string =>
  model ? `the model ${model.provider}:${model.name}` : 'a model';

/** Goes with every table, so that nobody takes its figures for another Navigator's, or the paper's. */
export function labelOf(settings: Settings): string {
  const { navigator, model, guideModel, profile } = settings;
  const who = {
    'built-in': 'the built-in policy (no model)',
    random: 'a random policy (no model)',
    agent: 'an outside agent',
    model: nameOf(model),
  }[navigator];
  const guide = guideModel ? nameOf(guideModel) : 'the scripted Guide';
  const limits = profile === 'paper' ? ", with the paper's tools only" : '';
  return `Navigated by ${who} and guided by ${guide}, in ${simulatorOf(settings)}${limits}.`;
}

/** A header, then a row for each condition. */
export function summaryRows(results: Results): string[][] {
  const metrics = metricsOf(results.settings);
  return [
    ['condition', 'episodes', ...metrics.map((metric) => METRICS[metric].label), 'crashes'],
    ...conditionsOf(results).map(([name, scored]) => [
      name,
      String(scored.count),
      ...metrics.map((metric) => (scored.count > 0 ? figure(metric, scored[metric]!) : NONE)),
      String(scored.crashes),
    ]),
  ];
}
