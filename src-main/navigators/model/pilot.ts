import { Refusal } from '../../api/errors.ts';
import type { Model } from '../../api/models.ts';
import type { Choice, Pilot } from '../../harness/navigator.ts';
import type { Observation } from '../../harness/observation.ts';
import { describeFeedback, describeObservation } from '../briefing.ts';
import { INSTRUCTIONS } from '../instructions.ts';
import { ModelClient } from './client.ts';
import { clip } from './clip.ts';
import { Conversation, type Captioned } from './conversation.ts';
import type { Reply, Words } from './exchange.ts';
import { ModelFailure } from './failures.ts';
import type { Meter } from './meter.ts';
import { captionOf, fitted, sightOf, type Shown, type Sight } from './pictures.ts';
import { DIALECTS } from './providers.ts';
import { recap } from './recap.ts';
import { offersOf, readCall, type Offer } from './toolbox.ts';

const REPAIRS = 2;
const LONGEST_REASON = 300;
/** For a context that cannot hold even one decision of the usual size. */
const CRAMPED = { recapShare: 0.2, replyTokens: 1500 };

const ONE_CALL =
  'Every reply must make exactly one tool call. With it, tell the operator in one short sentence why.';

/** What was sent that was new for one decision. */
interface Turn {
  conversation: Conversation;
  saw: string[];
  pictures: Shown[];
}

/** Has a model decide, in a conversation that starts afresh from a recap whenever it is full. */
export class ModelPilot implements Pilot {
  readonly #client: ModelClient;
  readonly #meter: Meter;
  readonly #sight: Sight;
  readonly #system: string;
  #conversation: Conversation | null = null;
  #window: number;
  #isCramped = false;

  constructor(model: Model, meter: Meter, instructions = INSTRUCTIONS) {
    this.#system = `${instructions}\n\n${ONE_CALL}`;
    this.#client = new ModelClient(model, meter);
    this.#meter = meter;
    this.#sight = sightOf(model);
    this.#window = DIALECTS[model.provider].window;
  }

  async decide(observation: Observation, signal: AbortSignal): Promise<Choice> {
    const tools = offersOf(observation, this.#sight);
    for (;;) {
      const turn = await this.#present(observation);
      try {
        return await this.#choose(turn, tools, signal);
      } catch (error) {
        if (!(error instanceof ModelFailure) || error.kind !== 'overflow') throw error;
        this.#shrink(turn.conversation, error);
      }
    }
  }

  async #present(observation: Observation): Promise<Turn> {
    const fit = (picture: Parameters<typeof fitted>[0]) =>
      fitted(picture, this.#sight, this.#isCramped);
    const captioned = (picture: Shown): Captioned => ({
      caption: captionOf(picture, this.#sight),
      jpeg: picture.jpeg,
    });
    const pictures = await Promise.all((await observation.pictures()).map(fit));
    const text = describeObservation(observation);
    const feedback = observation.history.at(-1)?.feedback;

    const current = this.#conversation;
    if (
      feedback &&
      current &&
      current.turns < this.#window &&
      current.hasRoomFor(pictures.map(captioned))
    ) {
      const saw = [
        current.answer(describeFeedback(feedback)),
        current.show(text, pictures.map(captioned)),
      ];
      return { conversation: current, saw, pictures };
    }

    const conversation = (this.#conversation = new Conversation(this.#system));
    const { goalPhoto } = observation;
    if (goalPhoto) pictures.unshift(await fit({ kind: 'goal', label: 'goal', jpeg: goalPhoto }));
    const soFar = recap(observation, this.#isCramped ? CRAMPED.recapShare : 1);
    const saw = [conversation.show(`${soFar}\n\n${text}`.trimStart(), pictures.map(captioned))];
    return { conversation, saw, pictures };
  }

  async #choose(
    { conversation, saw, pictures }: Turn,
    tools: Offer[],
    signal: AbortSignal,
  ): Promise<Choice> {
    const replyTokens = this.#isCramped ? CRAMPED.replyTokens : undefined;
    const said: string[] = [];
    for (let repairs = 0; ; repairs++) {
      const reply = await this.#client.ask(
        { messages: conversation.messages, tools, replyTokens },
        signal,
      );
      conversation.hear(reply);
      said.push(...(repairs > 0 ? [`[After repair ${repairs}]`] : []), inFull(reply));

      const choice = this.#read(reply, tools, pictures);
      if (typeof choice !== 'string') {
        const transcript = {
          instructions: [
            this.#system,
            '[Tools]',
            ...tools.map(({ name, description, schema }) =>
              JSON.stringify({ name, description, schema }),
            ),
          ].join('\n\n'),
          saw: saw.join('\n\n'),
          images: pictures,
          said: said.join('\n\n'),
          usage: this.#meter.report(),
        };
        return { ...choice, reasoning: reasonIn(reply), transcript };
      }
      if (repairs === REPAIRS) {
        const last = JSON.stringify(clip(inFull({ ...reply, reasoning: '' }), LONGEST_REASON));
        throw new ModelFailure(
          `It made no usable tool call in ${REPAIRS + 1} tries. Its last reply was ${last}${reply.calls.length > 0 ? `: ${clip(choice, LONGEST_REASON)}` : ''}`,
        );
      }
      const repair = `Nothing was done. ${choice}\nReply with exactly one valid tool call.`;
      saw.push(`[Repair ${repairs + 1}]`, conversation.answer(repair));
    }
  }

  /** The reply's choice, or what is wrong with it. */
  #read({ calls: [call], isCutShort }: Reply, tools: Offer[], pictures: Shown[]): Choice | string {
    if (isCutShort) return 'The reply was cut off at its length limit.';
    if (!call)
      return 'The reply called no tool, and words alone neither move the robot nor end the task.';
    try {
      return readCall(call, tools, pictures, this.#sight);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  }

  #shrink({ turns }: Conversation, overflow: ModelFailure): void {
    if (turns === 1 && this.#isCramped) {
      throw new ModelFailure(
        `Even one decision with small pictures is more than it can take. Give it a context of 32,768 tokens, with room for several pictures. ${overflow.why}`,
      );
    }
    if (turns === 1) this.#isCramped = true;
    this.#window = Math.max(1, Math.floor(turns / 2));
    this.#conversation = null;
  }
}

function inFull({ reasoning, text, calls }: Words): string {
  const written = calls.map(
    ({ name, input }) => `${name} ${typeof input === 'string' ? input : JSON.stringify(input)}`,
  );
  return [reasoning && `[Thinking]\n${reasoning}\n`, text, ...written].filter(Boolean).join('\n');
}

/** A server that does not parse reasoning leaves it in the text, between tags. */
function reasonIn({ text, reasoning }: Words): string | undefined {
  const reason = text.split('</think>').at(-1)!.trim() || reasoning;
  return clip(reason.replace(/\s+/g, ' '), LONGEST_REASON) || undefined;
}
