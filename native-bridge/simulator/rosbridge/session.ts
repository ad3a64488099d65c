import { messageOf, Refusal } from '../../../src-main/api/errors.ts';
import { encode, errorStatus, type Message } from './encoding.ts';
import { checkType, parse, type Action, type Graph } from './graph.ts';
import type { Outbox } from './outbox.ts';
import { Addressed, Request, type RequestOf } from './requests.ts';
import type { RequestId, Topic } from './topic.ts';

const MAX_TOPICS = 1000;
const MAX_SUBSCRIPTIONS_A_TOPIC = 100;
const MAX_HELD_CHARACTERS = 16 * 2 ** 20;
const STATUS_UNKNOWN = 0;

/** One client's conversation with the server. */
export class Session {
  readonly #graph: Graph;
  readonly #outbox: Outbox;
  #wantsErrors = true;
  /** Operations that are waiting for a goal to end. */
  #held?: { texts: string[]; characters: number };

  constructor(graph: Graph, outbox: Outbox) {
    this.#graph = graph;
    this.#outbox = outbox;
    graph.clients.add(outbox);
  }

  receive(text: string): void {
    let input: unknown;
    try {
      if (this.#holds(text)) return;
      input = JSON.parse(text);
      this.#perform(parse(Request, input));
    } catch (error) {
      if (!this.#wantsErrors || !this.#graph.dialect.reportsErrors) return;
      this.#outbox.send(errorStatus(messageOf(error), Addressed.safeParse(input).data?.id));
    }
  }

  /** Ends subscriptions and advertisements. Goals run on, as they do on a real robot. */
  end(): void {
    this.#held = undefined;
    this.#graph.clients.delete(this.#outbox);
    for (const name of this.#graph.topics.keys()) {
      this.#unsubscribe(name);
      this.#unadvertise(name);
    }
  }

  #holds(text: string): boolean {
    const held = this.#held;
    if (!held) return false;
    if (held.characters + text.length > MAX_HELD_CHARACTERS) {
      throw new Refusal('too_large', 'Too much is already waiting for the goal to end.');
    }
    held.texts.push(text);
    held.characters += text.length;
    return true;
  }

  #release(): void {
    const texts = this.#held?.texts ?? [];
    this.#held = undefined;
    for (const text of texts) this.receive(text);
  }

  #perform(request: Request): void {
    switch (request.op) {
      case 'subscribe':
        this.#subscribe(request);
        break;
      case 'unsubscribe':
        this.#unsubscribe(request.topic, request.id);
        break;
      case 'advertise':
        this.#topic(request.topic, request.type).advertisers.add(this.#outbox);
        break;
      case 'unadvertise':
        this.#unadvertise(request.topic);
        break;
      case 'publish':
        this.#publish(request);
        break;
      case 'call_service':
        void this.#callService(request);
        break;
      case 'send_action_goal':
        if (this.#graph.dialect.hasActionOps) this.#sendGoal(request);
        break;
      case 'cancel_action_goal':
        this.#action(request.action).cancel(request.id);
        break;
      case 'set_level':
        this.#wantsErrors = request.level !== 'none';
    }
  }

  #topic(name: string, type: string | undefined): Topic {
    const { topics } = this.#graph;
    if (topics.size >= MAX_TOPICS && !topics.has(name)) {
      throw new Refusal('too_large', `There may be ${MAX_TOPICS} topics at most.`);
    }
    return this.#graph.topic(name, type);
  }

  #subscribe({ id, topic: name, type, throttle_rate, compression }: RequestOf<'subscribe'>): void {
    const topic = this.#topic(name, type);
    const held = topic.subscriptionsOf(this.#outbox);
    if (held?.size === MAX_SUBSCRIPTIONS_A_TOPIC && !held.has(id)) {
      throw new Refusal(
        'too_large',
        `This socket already has ${held.size} subscriptions to ${name}.`,
      );
    }
    topic.subscribe(this.#outbox, id, {
      throttleMs: throttle_rate ?? 0,
      encoding: compression === 'cbor' ? 'cbor' : 'json',
    });
  }

  #unsubscribe(name: string, id?: RequestId): void {
    const topic = this.#graph.topics.get(name);
    if (!topic) return;
    topic.unsubscribe(this.#outbox, id);
    this.#graph.release(topic);
  }

  #unadvertise(name: string): void {
    const topic = this.#graph.topics.get(name);
    if (topic?.advertisers.delete(this.#outbox)) this.#graph.release(topic);
  }

  #publish({ topic: name, msg }: RequestOf<'publish'>): void {
    const topic = this.#graph.topic(name);
    if (topic.spec.read) throw new Refusal('forbidden', `Only the robot publishes on ${name}.`);
    topic.spec.receive?.(msg);
    topic.relay(msg);
  }

  async #callService({ id, service, args = {} }: RequestOf<'call_service'>): Promise<void> {
    const respond = (result: boolean, values: Message | string) =>
      this.#send({ op: 'service_response', service, values, result, id });
    try {
      const answer = this.#graph.services.get(service);
      if (!answer) throw new Refusal('not_found', `Service ${service} does not exist`);
      respond(true, await answer(args));
    } catch (error) {
      respond(false, messageOf(error));
    }
  }

  #sendGoal({ id, action, action_type, args = {}, feedback }: RequestOf<'send_action_goal'>): void {
    const { blocksOnGoals, omitsStatus } = this.#graph.dialect;
    const respond = (result: boolean, status: number, values: Message | string) => {
      this.#send({
        op: 'action_result',
        action,
        values,
        ...(!omitsStatus && { status }),
        result,
        id,
      });
      // Not at once, since a goal may end in the middle of another's start.
      if (blocksOnGoals) queueMicrotask(() => this.#release());
    };
    if (blocksOnGoals) this.#held = { texts: [], characters: 0 };
    try {
      const server = this.#action(action);
      checkType(action, server.type, action_type);
      server.start(args, {
        id,
        feedback: (values) => {
          if (feedback) this.#send({ op: 'action_feedback', action, values, id });
        },
        // `result` says that the goal was carried to an end; `status` says how it ended.
        finish: (status, values) => respond(true, status, values),
      });
    } catch (error) {
      respond(false, STATUS_UNKNOWN, messageOf(error));
    }
  }

  #action(name: string): Action {
    const action = this.#graph.actions.get(name);
    if (!action) throw new Refusal('not_found', `Action ${name} does not exist.`);
    return action;
  }

  #send(operation: Message): void {
    this.#outbox.send(encode(operation));
  }
}
