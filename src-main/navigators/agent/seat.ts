import type { Choice } from '../../harness/navigator.ts';
import { NavigatorFault } from '../../harness/navigator.ts';
import type { Illustration, Observation } from '../../harness/observation.ts';
import { describeObservation } from '../briefing.ts';
import { INSTRUCTIONS } from '../instructions.ts';

/** An agent that is silent for this long has gone, and must not hold the robot for ever. */
const PATIENCE_MINUTES = 15;

/** One turn of a task, waiting for an outside agent to take it. */
export class Seat {
  readonly turn: number;
  readonly text: string;
  readonly images: Pick<Illustration, 'label' | 'jpeg'>[];
  readonly #choice = Promise.withResolvers<Choice>();

  constructor(observation: Observation, pictures: Illustration[]) {
    const { goalPhoto, history } = observation;
    const sizes = pictures
      .filter(({ kind }) => kind === 'view')
      .map(({ label, width, height }) => `${label} (${width} × ${height})`);
    this.turn = history.length + 1;
    this.text = [
      describeObservation(observation),
      `Views, with the size that pixels refer to: ${sizes.join(', ') || 'none'}.`,
      ...(history.length === 0
        ? [`The tools for this task: ${observation.tools.join(', ')}.`]
        : []),
    ].join('\n');
    this.images = [...(goalPhoto ? [{ label: 'goal', jpeg: goalPhoto }] : []), ...pictures];
  }

  async waitForChoice(signal: AbortSignal): Promise<Choice> {
    signal.throwIfAborted();
    const { promise, reject } = this.#choice;
    const leave = (): void => reject(signal.reason);
    const gone = new NavigatorFault(
      `The outside agent has been silent for ${PATIENCE_MINUTES} minutes.`,
    );
    const timer = setTimeout(() => reject(gone), PATIENCE_MINUTES * 60_000);
    signal.addEventListener('abort', leave);
    try {
      return await promise;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', leave);
    }
  }

  choose({ tool, input, reasoning }: Choice): void {
    const said = [reasoning, `${tool} ${JSON.stringify(input)}`].filter(Boolean).join('\n');
    const transcript = {
      instructions: INSTRUCTIONS,
      saw: this.text,
      images: this.images,
      said,
      usage: null,
    };
    this.#choice.resolve({ tool, input, reasoning, transcript });
  }
}
