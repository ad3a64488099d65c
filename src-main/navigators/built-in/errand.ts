import type { Feedback, QuestionKind } from '../../api/records.ts';
import type { Choice } from '../../harness/navigator.ts';
import type { Observation } from '../../harness/observation.ts';
import { Reply } from '../../harness/tools/ask.ts';
import type { ToolInput, ToolName } from '../../harness/tools/tools.ts';

/** A stretch of the policy: it yields tool calls, and is resumed with the observation after each. */
export type Steps<Result> = Generator<Choice, Result, Observation>;

const DOOR_REQUESTS = 3;

/** The moves that the policy is written in. It holds the latest observation and nothing else. */
export class Errand {
  now: Observation;

  constructor(first: Observation) {
    this.now = first;
  }

  get mayAsk(): boolean {
    return this.now.questionsLeft > 0;
  }

  *call<Name extends ToolName>(
    tool: Name,
    input: ToolInput<Name>,
    reasoning: string,
  ): Steps<Feedback> {
    this.now = yield { tool, input, reasoning };
    return this.now.history.at(-1)!.feedback!;
  }

  *ask(kind: QuestionKind, question: string, reasoning: string): Steps<Reply> {
    return Reply.parse(yield* this.call('ask', { kind, question }, reasoning));
  }

  /** Makes a journey, and has closed doors on the way opened or goes round them. */
  *travel<Name extends ToolName>(
    tool: Name,
    input: ToolInput<Name>,
    reasoning: string,
  ): Steps<Feedback> {
    let feedback = yield* this.call(tool, input, reasoning);
    const requests = new Map<unknown, number>();
    while (feedback.outcome === 'door_closed') {
      const made = requests.get(feedback.doorId) ?? 0;
      requests.set(feedback.doorId, made + 1);
      const door = yield* this.haveDoorOpened(made);
      if (door === 'closed') continue;
      const avoidDoor = door === 'barred';
      const why = avoidDoor ? 'The door will not be opened.' : 'The door should be open now.';
      feedback = yield* this.call('resume_navigation', { avoidDoor }, why);
    }
    return feedback;
  }

  /** Like `travel`, for a journey that the task depends on: an obstacle is worth one request. */
  *reach<Name extends ToolName>(
    tool: Name,
    input: ToolInput<Name>,
    reasoning: string,
  ): Steps<Feedback> {
    const feedback = yield* this.travel(tool, input, reasoning);
    if (typeof feedback.transferTo === 'string' && this.mayAsk) {
      // If that is done, the task pauses on the other floor and starts afresh there.
      yield* this.ask('assist', `Could you take me to ${feedback.transferTo}?`, feedback.message);
    }
    if (feedback.outcome !== 'blocked' || feedback.obstacle !== true || !this.mayAsk)
      return feedback;
    const question =
      typeof feedback.robotReason === 'string'
        ? `I cannot go on. ${feedback.robotReason}. Could you clear the way?`
        : 'Something is blocking my way, and I see no way round. Could you clear it?';
    const { verdict } = yield* this.ask('assist', question, feedback.message);
    if (verdict === false) return feedback;
    return yield* this.travel('resume_navigation', {}, 'The way may be clear now.');
  }

  *haveDoorOpened(requestsMade: number): Steps<Reply['door']> {
    if (!this.mayAsk || requestsMade >= DOOR_REQUESTS) return 'barred';
    const question =
      requestsMade === 0
        ? 'The door in front of me is closed. Could you open it?'
        : 'The door still looks closed to me. Could you try it again?';
    return (yield* this.ask('door', question, 'A closed door is in the way.')).door;
  }
}
