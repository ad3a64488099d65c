import type { Feedback } from '../../api/records.ts';
import { advance, distance, ORIGIN, radians } from '../../geometry/pose.ts';
import { isNoIdea } from '../../help/replies.ts';
import type { DetectionNote } from '../../harness/observation.ts';
import type { Reply } from '../../harness/tools/ask.ts';
import type { Errand, Steps } from './errand.ts';
import { followWords } from './follow-words.ts';
import type { Sought } from './goal.ts';
import { detectionsFor, placeOutOfReach } from './matching.ts';
import { lossesOf, resultOf, type Result } from './recall.ts';
import { repliesSoFar, replyBeforePause, wasJustConfirmed, wasSentFromHere } from './replies.ts';

/** `led`: to where the goal should be. `partway`: by directions that said there was more to come. */
type Situation = 'lost' | 'led' | 'partway' | 'puzzled';

const FOUND: Result = { arrived: true, isNew: true };
const MORE_TO_COME = /\bask (?:me |someone |somebody )?again\b/i;
/** Directions that end this near to a look-alike are taken to mean it. */
const MEANT = 2.2;
/** With nobody to ask, a look-alike this near to its landmark is taken for the one. */
const BESIDE = 2.5;

/** Looks for a goal that the memory has no place for: by sight, else by asking, else by exploring. */
export class Search {
  readonly #errand: Errand;
  readonly #sought: Sought;
  readonly #ruledOut = new Set<string>();
  #situation: Situation = 'lost';
  #isWorthAsking: boolean;
  /** Whether the robot was just told that the thing in front of it is not the one. */
  #wasCorrected = false;
  #hasSeenAll = false;

  constructor(errand: Errand, sought: Sought) {
    this.#errand = errand;
    this.#sought = sought;
    this.#isWorthAsking = !repliesSoFar(errand).some(
      ({ reply }) => !reply.pointed && isNoIdea({ text: reply.answer }),
    );
  }

  get #mayAsk(): boolean {
    return this.#errand.mayAsk && this.#isWorthAsking;
  }

  *run(): Steps<Result> {
    const errand = this.#errand;
    if (wasJustConfirmed(errand)) return FOUND;
    let reply = replyBeforePause(errand);
    if (this.#sought.kind === 'directions') yield* this.#setOff();

    for (;;) {
      const ending = reply && (yield* this.#obey(reply));
      if (ending) return ending;
      reply = null;

      const [match] = this.#matches();
      if (match) {
        const outcome = yield* this.#approach(match);
        if (outcome === 'found') return FOUND;
        reply = outcome;
      } else if (this.#mayAsk) {
        reply = yield* this.#askTheWay();
        const saysArrived =
          reply.kind === 'target' || /\byou(?: a|['’])re there\b/i.test(reply.answer);
        if (saysArrived && reply.verdict === true && !reply.pointed) return FOUND;
      } else if (this.#sought.kind === 'directions') {
        return this.#situation === 'led'
          ? FOUND
          : { arrived: false, why: 'The directions could not be followed to their end.' };
      } else if (!(yield* this.#explore())) {
        const why = `"${this.#sought.name}" is nowhere that the robot can reach and see.`;
        return { arrived: false, why };
      }
    }
  }

  /** Directions hold from where they were given, so a resumed task goes on with them and never starts over. */
  *#setOff(): Steps<void> {
    const errand = this.#errand;
    const { goal, history, stage, unfinishedJourney } = errand.now;
    if (history.length < stage.firstDecision) {
      yield* followWords(errand, goal, { why: 'The goal says the way.' });
    } else if (unfinishedJourney) {
      yield* errand.travel('resume_navigation', {}, 'To go on with the directions.');
    }
    this.#situation = errand.now.unfinishedJourney ? 'lost' : 'led';
  }

  /** Does as an answer says. A result means that this has ended the search. */
  *#obey(reply: Reply): Steps<Result | null> {
    const errand = this.#errand;
    const pointed = errand.now.candidates.find(({ kind }) => kind === 'pointed');
    if (reply.pointed && pointed) {
      const input = { candidate: pointed.id };
      if (reply.pointed === 'map') {
        const why = 'The operator pointed at it.';
        return resultOf(yield* errand.reach('navigate_waypoint', input, why), true);
      }
      yield* errand.travel('navigate_waypoint', input, 'The operator chose this way.');
      this.#situation = 'led';
    } else if (isNoIdea({ text: reply.answer })) {
      this.#isWorthAsking = false;
    } else if (reply.verdict === false && reply.answer.split(/\s+/).length <= 2) {
      this.#situation = 'lost';
    } else {
      // Directions that brought the robot back here were misread, and from their corner it can ask again.
      const firstLegOnly = this.#mayAsk && wasSentFromHere(errand, reply);
      const led = firstLegOnly || MORE_TO_COME.test(reply.answer) ? 'partway' : 'led';
      yield* faceAsTold(errand, reply);
      const followed = yield* followWords(errand, reply.answer, {
        why: `The operator said: "${reply.answer}"`,
        lookFor: this.#lookFor(),
        sighted: () => (this.#lookFor() === undefined ? [] : this.#matches()),
        firstLegOnly,
        endsAt: (led === 'led' && this.#sought.thing) || undefined,
      });
      this.#situation = followed ? led : reply.verdict === false ? 'lost' : 'puzzled';
    }
    return null;
  }

  /** What it is worth halting for. A look-alike on the way to a particular one is not. */
  #lookFor(): string | undefined {
    const { kind, thing } = this.#sought;
    const isRecognisable = (kind === 'any' || kind === 'the') && !this.#errand.now.goalPhoto;
    return isRecognisable && !this.#wasCorrected ? thing : undefined;
  }

  /** What is worth going to now, best first. */
  #matches(): DetectionNote[] {
    const { goal, goalPhoto, detections, things } = this.#errand.now;
    const { kind, thing } = this.#sought;
    if (goalPhoto || kind === 'directions') return [];
    const isWorthATry = ({ id, text, wasGlimpsed }: DetectionNote): boolean =>
      !this.#ruledOut.has(id) && !(wasGlimpsed && text === null && this.#mayAsk);
    const fitting = (words: string, notes: DetectionNote[]): DetectionNote[] =>
      detectionsFor(words, notes.filter(isWorthATry));
    // A sign may say it all, as "Store by the lift" does.
    const seen = fitting(goal, detections);
    if (kind !== 'particular') return seen.length > 0 ? seen : fitting(goal, things);
    if (seen.length > 0) return seen;

    if (!this.#mayAsk) return this.#likeliest(fitting(thing, [...detections, ...things]));
    const isThereAbouts = this.#situation === 'led' && !this.#wasCorrected;
    return fitting(thing, detections).filter((note) => isThereAbouts && note.distance < MEANT);
  }

  /** The look-alike nearest to its landmark, once that is near enough or nothing is left to explore. */
  #likeliest(lookAlikes: DetectionNote[]): DetectionNote[] {
    const { detections, things } = this.#errand.now;
    const landmarks = detectionsFor(this.#sought.beside ?? '', [...detections, ...things]);
    const spotOf = (note: DetectionNote) => advance(ORIGIN, radians(note.bearing), note.distance);
    const gap = (note: DetectionNote): number =>
      Math.min(...landmarks.map((landmark) => distance(spotOf(landmark), spotOf(note))));
    return lookAlikes
      .filter((note) => gap(note) < (this.#hasSeenAll ? Infinity : BESIDE))
      .sort((a, b) => gap(a) - gap(b))
      .slice(0, 1);
  }

  /** Goes to something that fits, and has it confirmed if it may not be the one. Returns what to do next. */
  *#approach(match: DetectionNote): Steps<'found' | Reply | null> {
    const errand = this.#errand;
    const { kind, name, thing } = this.#sought;
    const rivals = this.#matches().length - 1;
    const why = `The ${match.label} ${match.seenAt === undefined ? 'fits the goal' : 'was seen there before'}.`;
    const input = { detection: match.id, lookFor: kind === 'any' ? thing : undefined };
    const feedback = yield* errand.travel('navigate_object', input, why);
    if (feedback.sighted !== undefined) return null;
    this.#ruledOut.add(match.id);
    if (typeof feedback.detection === 'string') this.#ruledOut.add(feedback.detection);
    if (feedback.outcome !== 'arrived' || feedback.hasGone === true) return null;

    // What is not detected from close by was never there, if the detector has another to offer.
    if (feedback.verified !== true && kind === 'any' && this.#matches().length > 0) return null;

    const others = kind === 'the' ? Math.max(rivals, this.#matches().length) : 0;
    if (!errand.mayAsk || (others === 0 && kind !== 'particular' && isSure(feedback)))
      return 'found';
    const question =
      others > 0
        ? `I have seen ${others + 1} that fit "${name}". Is the one in front of me the right one?`
        : `Have I reached "${name}"? If not, which way is it from here?`;
    const doubt = others > 0 ? 'They look alike.' : 'The detector cannot vouch for it.';
    const reply = yield* errand.ask('target', question, doubt);
    if (reply.verdict === true && !reply.pointed) return 'found';
    this.#wasCorrected = true;
    return reply;
  }

  #askTheWay(): Steps<Reply> {
    const errand = this.#errand;
    const { name, kind } = this.#sought;
    this.#wasCorrected &&= this.#situation === 'led';
    // "A bin" would have been detected, so the robot has no reason to think that it has arrived.
    if (this.#situation === 'led' && kind !== 'any') {
      const question = `Have I reached "${name}"? If not, which way is it from here?`;
      const why = 'The directions end here, and nothing in sight confirms it.';
      return errand.ask('target', question, why);
    }
    const question = {
      puzzled: `I could not follow that. Could you point at "${name}" on the map, name a place near it, or say something like "left, then 5 m"?`,
      led: `I have come as far as you said, and see no "${name}". Which way is it from here?`,
      partway: `I have come as far as you said. Which way is "${name}" from here?`,
      lost: `${whyLost(errand, name)} Could you point at it on the map, or tell me the way?`,
    }[this.#situation];
    return errand.ask('direction', question, 'It is neither in the memory nor in sight.');
  }

  /** False once there is nothing left to try. */
  *#explore(): Steps<boolean> {
    const frontier = this.#errand.now.candidates.find(({ state }) => state === 'unexplored');
    if (frontier) {
      const input = { candidate: frontier.id, lookFor: this.#lookFor() };
      yield* this.#errand.travel('navigate_waypoint', input, 'The nearest floor not yet seen.');
      return true;
    }
    this.#hasSeenAll = true;
    return this.#matches().length > 0;
  }
}

const isSure = ({ verified, isWithinReach }: Feedback): boolean =>
  verified === true && isWithinReach === true;

/** "Left" in an answer from the memory means the left of the robot that it was given to. */
function* faceAsTold(errand: Errand, { facing = 0 }: Reply): Steps<void> {
  const repeat = Math.round(Math.abs(facing) / errand.now.stride.degrees);
  const direction = facing > 0 ? 'left' : 'right';
  if (repeat > 0)
    yield* errand.call('move', { direction, repeat }, 'To face as the robot that asked did.');
}

function whyLost(errand: Errand, name: string): string {
  if (lossesOf(errand).length > 0) return `"${name}" is no longer where I remember it.`;
  const far = placeOutOfReach(errand.now.goal, errand.now.matchingPlaces);
  return far
    ? `The only "${name}" that I know is on ${far.floor}, and no remembered route leads there. Is there one on this floor?`
    : `I don't know where "${name}" is.`;
}
