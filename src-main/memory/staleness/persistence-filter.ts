/** The probability of an observation if the thing is still there, and if it is not. */
export interface Likelihood {
  ifThere: number;
  ifGone: number;
}

/**
 * The persistence filter of Rosen, Mason and Leonard, "Towards lifelong feature-based mapping in
 * semi-static environments", ICRA 2016. A thing lasts until an unknown time T, with the prior
 * S(t) = P(T ≥ t). The likelihood of the observations Y is constant while T is between two of them, so
 *
 *   P(T ≥ t | Y) = L · S(t) / (E + L · S(tₙ))     for t ≥ tₙ, the time of the last,
 *
 * where L is their likelihood if the thing outlasted them all, and E is P(Y, T < tₙ).
 */
export class PersistenceFilter {
  readonly #survival: (time: number) => number;
  #time = 0;
  /** L and E, both divided by P(Y), so that neither underflows. */
  #outlasted = 1;
  #ended = 0;

  constructor(survival: (time: number) => number) {
    this.#survival = survival;
  }

  /** Observations come in the order of their times. */
  observe(time: number, { ifThere, ifGone }: Likelihood): void {
    const survival = this.#survival(time);
    const endedSinceLast = this.#outlasted * (this.#survival(this.#time) - survival);
    const ended = ifGone * (this.#ended + endedSinceLast);
    const outlasted = ifThere * this.#outlasted;
    const evidence = ended + outlasted * survival;
    [this.#time, this.#ended, this.#outlasted] = [time, ended / evidence, outlasted / evidence];
  }

  /** That the thing is still there, at or after the last observation. */
  probabilityAt(time: number): number {
    return this.#outlasted * this.#survival(time);
  }
}
