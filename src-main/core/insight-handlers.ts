import type { DIALOGUE_METHODS } from '../api/dialogue-methods.ts';
import type { INSIGHT_METHODS } from '../api/insight-methods.ts';
import { stuckSpotsOf } from '../insight/stuck-spots.ts';
import { summaryOf } from '../insight/summary.ts';
import { trendsOf } from '../insight/trends.ts';
import type { Handlers, Parts } from './handler-types.ts';

export function insightHandlers({
  memory,
}: Parts): Handlers<keyof typeof INSIGHT_METHODS | keyof typeof DIALOGUE_METHODS> {
  const { history, places, statistics } = memory;

  /** A mistyped robot must not pass for one that did nothing. */
  function checked<Input extends { robotId?: string }>(input: Input): Input {
    if (input.robotId !== undefined) statistics.checkRobot(input.robotId);
    return input;
  }

  return {
    'dialogue.list': ({ placeId, ...filters }) =>
      history.list({ ...checked(filters), place: placeId ? places.resolve(placeId) : undefined }),
    'insight.trends': (period) => trendsOf(statistics, checked(period)),
    'insight.stuckSpots': (period) => stuckSpotsOf(memory, checked(period)),
    'insight.summary': ({ since }) => summaryOf(statistics, since),
  };
}
