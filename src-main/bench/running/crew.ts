import type { Navigator } from '../../harness/navigator.ts';
import { builtInNavigator } from '../../navigators/built-in/navigator.ts';
import { modelName } from '../../navigators/model/address.ts';
import { ModelPilot } from '../../navigators/model/pilot.ts';
import type { Dice } from '../dice.ts';
import type { Guide } from '../guides/guide.ts';
import { ModelGuide } from '../guides/model.ts';
import { scriptedGuide } from '../guides/scripted.ts';
import type { Settings } from '../settings.ts';
import { Ledger } from './ledger.ts';
import { randomNavigator } from './random-navigator.ts';

/** Who navigates and who guides, and what each has spent on the goal under way. */
export class Crew {
  readonly navigator: Navigator;
  ledgers = { navigator: new Ledger(), guide: new Ledger() };
  readonly #settings: Settings;

  constructor(settings: Settings, dice: Dice) {
    this.#settings = settings;
    this.navigator = { ...this.#navigator(dice), profile: settings.profile };
  }

  /** Opens new ledgers, and returns the goal's Guide. */
  nextGoal(): Guide {
    const { guideModel, prompts } = this.#settings;
    this.ledgers = { navigator: new Ledger(), guide: new Ledger() };
    if (!guideModel) return scriptedGuide;
    const meter = this.ledgers.guide.meterFor(guideModel);
    return new ModelGuide(guideModel, meter, prompts.guide ?? undefined);
  }

  #navigator(dice: Dice): Navigator {
    const { navigator, model, prompts } = this.#settings;
    if (!model) return navigator === 'random' ? randomNavigator(dice) : builtInNavigator;
    return {
      name: modelName(model),
      kind: 'model',
      takeOver: () =>
        new ModelPilot(
          model,
          this.ledgers.navigator.meterFor(model),
          prompts.navigator ?? undefined,
        ),
    };
  }
}
