import type { Corrections, Diagnosis, Profile } from '../../src-main/api/profile.ts';
import { Action } from '../client/action.svelte.ts';
import { call } from '../client/http.ts';
import { inLane } from '../client/lanes.ts';

/** Whatever the order of their fields. */
const asText = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    part instanceof Object && !Array.isArray(part) ? Object.entries(part).sort() : part,
  );

export const areAlike = (a: unknown, b: unknown): boolean => asText(a) === asText(b);

const only = (fields: Corrections, keep: (key: keyof Profile) => boolean): Corrections =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => keep(key as keyof Profile)));

/** A robot's address and profile as they stand in the form, and what checking them has shown. */
export class Draft {
  name = $state('');
  url = $state('');
  corrections = $state.raw<Corrections>({});
  /** What the robot offers with no correction, as far as that is known. */
  discovered = $state.raw<Corrections>({});
  diagnosis = $state.raw<Diagnosis | null>(null);
  readonly checking = new Action();
  /** Adding, saving, importing and exporting. */
  readonly working = new Action();

  #checked = $state('');
  #check = new AbortController();

  readonly profile: Corrections = $derived({ ...this.discovered, ...this.corrections });
  readonly target = $derived({ url: this.url.trim(), corrections: this.corrections });
  /** Whether the diagnosis is of what the form holds now. */
  readonly isChecked = $derived(this.#checked === asText(this.target));
  readonly refusal = $derived(this.working.error ?? this.checking.error);

  /** With undefined, or with the discovered value, the field is discovered again. */
  correct(key: keyof Profile, value: unknown): void {
    const others = only(this.corrections, (other) => other !== key);
    const isDiscovered = value === undefined || areAlike(value, this.discovered[key]);
    this.corrections = isDiscovered ? others : { ...others, [key]: value };
    this.dismissRefusal();
  }

  /** Takes a shared profile. A namespace that the operator picked names this robot, so it stays. */
  adopt(shared: Corrections): void {
    this.corrections = { ...shared, ...only(this.corrections, (key) => key === 'namespace') };
    this.keepDifferences();
  }

  /** Leaves to discovery whatever it finds anyway. */
  keepDifferences(): void {
    const { corrections, discovered } = this;
    this.corrections = only(corrections, (key) => !areAlike(corrections[key], discovered[key]));
  }

  /** Notes the part of a profile that `corrections` left alone. */
  learn(profile: Profile | null, corrections: Corrections): void {
    this.discovered = {
      ...this.discovered,
      ...only(profile ?? {}, (key) => !(key in corrections)),
    };
  }

  /** Replaces any check that is under way. */
  async check(): Promise<void> {
    this.abandonCheck();
    const { signal } = (this.#check = new AbortController());
    const { url, corrections } = this.target;
    const diagnose = (corrections: Corrections): Promise<Diagnosis> =>
      inLane('checks', signal, () => call('robots.check', { url, corrections }, signal));

    this.working.dismiss();
    this.checking.busy = true;
    await this.checking.runNow(async () => {
      try {
        this.diagnosis = await diagnose(corrections);
        this.#checked = asText({ url, corrections });
        this.learn(this.diagnosis.profile, corrections);
        this.checking.busy = false;

        // A diagnosis has the corrections applied, and so hides what they replaced.
        const picked = only(corrections, (key) => key === 'namespace');
        const hidden = only(corrections, (key) => !(key in picked || key in this.discovered));
        if (this.diagnosis.profile && !areAlike(hidden, {})) {
          const { profile } = await diagnose(picked);
          this.discovered = { ...only(profile ?? {}, (key) => key in hidden), ...this.discovered };
        }
      } catch (error) {
        if (signal.aborted) return;
        this.checking.busy = false;
        throw error;
      }
    });
  }

  abandonCheck(): void {
    this.#check.abort();
    this.checking.busy = false;
  }

  /** What was found at one address says nothing of another. */
  changeAddress(url: string): void {
    this.abandonCheck();
    this.url = url;
    this.diagnosis = null;
    this.discovered = {};
  }

  pickNamespace(namespace: string): void {
    this.discovered = {};
    this.corrections = { ...this.corrections, namespace };
    void this.check();
  }

  dismissRefusal(): void {
    this.working.dismiss();
    this.checking.dismiss();
  }
}
