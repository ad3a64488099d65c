import type { Navigator } from '../../harness/navigator.ts';
import { check } from './check.ts';
import { Errand, type Steps } from './errand.ts';
import { policy } from './policy.ts';

const following = (script: (errand: Errand) => Steps<void>): Navigator => ({
  name: 'Built-in policy',
  kind: 'built-in',

  takeOver() {
    let steps: Steps<void> | undefined;
    return {
      decide(observation) {
        steps ??= script(new Errand(observation));
        const step = steps.next(observation);
        if (step.done)
          throw new Error('The built-in policy was asked to go on after it had stopped.');
        return Promise.resolve(step.value);
      },
    };
  },
});

/** The Navigator when no model is set: plain rules, with the same observation and tools as a model. */
export const builtInNavigator = following(policy);

/** The Navigator of a robot that is sent to check a place, whatever model is set. */
export const checkingNavigator = following(check);
