import { z } from 'zod';
import { Refusal } from '../../api/errors.ts';
import type { ValidInput } from '../../api/methods.ts';
import {
  Caps,
  Settings,
  type Model,
  type ModelAccess,
  type ModelCheck,
  type SettingsView,
} from '../../api/models.ts';
import { NavigatorFault, type Navigator } from '../../harness/navigator.ts';
import type { Memory } from '../../memory/memory.ts';
import { addressOf, modelName, pictureHost } from './address.ts';
import { checkModel } from './checks.ts';
import { findKey, KEY_VARIABLES } from './keys.ts';
import { hasCostCap, Meter } from './meter.ts';
import { ModelPilot } from './pilot.ts';

const Hosts = z.array(z.string());

const isSameModel = (a: Model, b: Model): boolean =>
  modelName(a) === modelName(b) && addressOf(a).href === addressOf(b).href;

/** Which model drives, within what caps, and where the operator has let pictures go. */
export class Models {
  readonly #memory: Memory;
  readonly #closing: AbortSignal;
  #fromCommandLine: Model | undefined;
  #driving: { identity: string; navigator: Navigator } | undefined;

  constructor(memory: Memory, closing: AbortSignal, fromCommandLine?: Model) {
    if (fromCommandLine) addressOf(fromCommandLine);
    this.#memory = memory;
    this.#closing = closing;
    this.#fromCommandLine = fromCommandLine;
  }

  navigator(): Navigator | null {
    const model = this.#model();
    if (!model) return null;
    // Prices are read afresh for each call, so a change in them alone needs no new conversation.
    const identity = JSON.stringify({ ...model, prices: null });
    if (this.#driving?.identity !== identity)
      this.#driving = { identity, navigator: this.#navigatorFor(model) };
    return this.#driving.navigator;
  }

  #navigatorFor(model: Model): Navigator {
    return {
      name: modelName(model),
      kind: 'model',
      takeOver: (taskId) =>
        new ModelPilot(
          model,
          this.#meter(taskId, () => this.#pricesOf(model)),
        ),
    };
  }

  picturesGoTo(): string | null {
    const model = this.#model();
    return model && pictureHost(model);
  }

  settings(): SettingsView {
    return {
      model: this.#model(),
      caps: this.#stored().caps,
      fromCommandLine: this.#fromCommandLine !== undefined,
      today: this.#memory.spending.today(),
    };
  }

  save({ model, caps, acceptPictures }: ValidInput<'settings.save'>): SettingsView {
    const host = model && pictureHost(model);
    if (host !== null && !acceptPictures && !this.#isAccepted(host)) {
      throw new Refusal(
        'conflict',
        `With this model, camera pictures, goals and answers go to ${host}. Accept that to use it.`,
      );
    }
    if (model && !model.prices && hasCostCap(caps)) {
      throw new Refusal('invalid_input', "A cap on cost needs the model's prices.");
    }
    const { settings } = this.#memory;
    this.#memory.together(() => {
      if (host !== null) settings.set('pictureHosts', [...new Set([...this.#hosts(), host])]);
      settings.set('model', { model, caps });
    });
    this.#fromCommandLine = undefined;
    return this.settings();
  }

  async describe(model: Model): Promise<ModelAccess> {
    const host = pictureHost(model);
    const picturesAccepted = host === null || this.#isAccepted(host);
    const key = await findKey(model.provider);
    return {
      picturesGoTo: host,
      picturesAccepted,
      keySource: key?.source ?? null,
      keyVariable: key?.variable ?? KEY_VARIABLES[model.provider][0],
    };
  }

  async test(model: Model): Promise<ModelCheck[]> {
    try {
      return await checkModel(
        model,
        this.#meter(null, () => model.prices),
        this.#closing,
      );
    } catch (error) {
      if (this.#closing.aborted) throw new Refusal('unavailable', 'The console is closing.');
      throw error instanceof NavigatorFault ? new Refusal('conflict', error.message) : error;
    }
  }

  #stored(): Settings {
    return this.#memory.settings.get('model', Settings) ?? { model: null, caps: Caps.parse({}) };
  }

  #model(): Model | null {
    const given = this.#fromCommandLine;
    return given ? { ...given, prices: this.#pricesOf(given) } : this.#stored().model;
  }

  /** The stored prices hold for the same model, whether it came from the command line or is already driving. */
  #pricesOf(model: Model): Model['prices'] {
    const stored = this.#stored().model;
    return (stored && isSameModel(stored, model) ? stored.prices : null) ?? model.prices;
  }

  #meter(taskId: string | null, prices: () => Model['prices']): Meter {
    return new Meter(this.#memory.spending, taskId, () => ({
      caps: this.#stored().caps,
      prices: prices(),
    }));
  }

  #hosts(): string[] {
    return this.#memory.settings.get('pictureHosts', Hosts) ?? [];
  }

  #isAccepted(host: string): boolean {
    const given = this.#fromCommandLine;
    return this.#hosts().includes(host) || (given !== undefined && pictureHost(given) === host);
  }
}
