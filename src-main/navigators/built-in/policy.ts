import type { Feedback } from '../../api/records.ts';
import { distance } from '../../geometry/pose.ts';
import { isAboutTheWay, isNoIdea } from '../../help/replies.ts';
import { landmarkName, type DetectionNote } from '../../harness/observation.ts';
import { Reply } from '../../harness/tools/ask.ts';
import { STEP_DEGREES } from '../../harness/tools/move.ts';
import { MAX_LANDMARKS } from '../../harness/tools/remember-place.ts';
import { Visit } from '../../harness/visit.ts';
import { sharesWord, subjectOf } from '../../memory/words.ts';
import type { Errand, Steps } from './errand.ts';
import { followWords } from './follow-words.ts';
import { detectionsFor, placeFor, placeOutOfReach } from './matching.ts';

/** How the search for a goal ended. `isNew` means that the memory did not have it. */
type Result = { arrived: true; isNew: boolean } | { arrived: false; why: string };

const resultOf = (feedback: Feedback, isNew: boolean): Result =>
  feedback.outcome === 'arrived'
    ? { arrived: true, isNew }
    : { arrived: false, why: feedback.message };

/** From memory if it can; else by sight; else by asking; else by exploring. Then it remembers. */
export function* policy(errand: Errand): Steps<void> {
  const subject = subjectOf(errand.now.goal).slice(0, 200);
  const result = (yield* recall(errand)) ?? (yield* search(errand, subject));
  const news = lossesOf(errand).map(({ placeId, found }) => `At ${placeId}: ${found}`);
  const summary = (outcome: string): string => [outcome, ...news].join(' ').slice(0, 1000);

  const name = result.arrived && result.isNew ? subject : undefined;
  const landmarks = landmarksPassed(errand, name);
  if ((name !== undefined || landmarks.length > 0) && errand.now.decisionsLeft > 1) {
    yield* errand.call(
      'remember_place',
      { name, landmarks },
      'So that nobody need be asked next time.',
    );
  }
  yield* result.arrived
    ? errand.call(
        'stop',
        { result: 'arrived', summary: summary(`Reached "${subject}".`) },
        'This is the goal.',
      )
    : errand.call(
        'stop',
        { result: 'gave_up', summary: summary(result.why) },
        'There is nothing left to try.',
      );
}

/** Goes to the place that the memory has for the goal. Null if it has none, or the thing has gone from it. */
function* recall(errand: Errand): Steps<Result | null> {
  const { goal, goalPhoto, goalPlaceId } = errand.now;
  for (;;) {
    const emptied = lossesOf(errand).map(({ placeId }) => placeId);
    // After one loss, another place in doubt is not worth the drive.
    const places = errand.now.matchingPlaces.filter(
      ({ id, doubt }) => emptied.length === 0 || (doubt === null && !emptied.includes(id)),
    );
    // Only the photo says which "this chair" is, and the policy cannot look at it: a person must.
    const place = goalPlaceId ?? (goalPhoto ? undefined : placeFor(goal, places)?.id);
    if (!place) return null;
    const feedback = yield* errand.reach('navigate_place', { place }, 'The memory has this place.');
    if (goalPlaceId ?? lossesOf(errand).length === emptied.length) return resultOf(feedback, false);
    const isInSight = detectionsFor(goal, errand.now.detections).length > 0;
    if (!isInSight && errand.now.tools.includes('look_around'))
      yield* errand.call('look_around', {}, 'It has gone from here, but may be nearby.');
  }
}

/** The stage's visits to places that the thing wanted had gone from. */
const lossesOf = ({ now: { goal, history, stage } }: Errand): Visit[] =>
  history.slice(stage.firstDecision - 1).flatMap(({ feedback }) => {
    const visit = Visit.safeParse(feedback).data;
    return visit?.gone && sharesWord(goal, visit.gone) ? [visit] : [];
  });

function* search(errand: Errand, subject: string): Steps<Result> {
  if (wasJustConfirmed(errand)) return { arrived: true, isNew: true };
  const ruledOut = new Set<string>();
  const sighted = (): DetectionNote[] =>
    errand.now.goalPhoto
      ? []
      : detectionsFor(errand.now.goal, errand.now.detections).filter(({ id }) => !ruledOut.has(id));
  let reply = replyBeforePause(errand);
  let isWorthAsking = !repliesSoFar(errand).some(
    ({ reply }) => !reply.pointed && isNoIdea({ text: reply.answer }),
  );
  let situation: 'lost' | 'led' | 'puzzled' = 'lost';

  for (;;) {
    const pointed = errand.now.candidates.find(({ kind }) => kind === 'pointed');
    if (reply?.pointed && pointed) {
      const input = { candidate: pointed.id };
      if (reply.pointed === 'map') {
        return resultOf(
          yield* errand.reach('navigate_waypoint', input, 'The operator pointed at it.'),
          true,
        );
      }
      yield* errand.travel('navigate_waypoint', input, 'The operator chose this way.');
      situation = 'led';
    } else if (reply && isNoIdea({ text: reply.answer })) {
      isWorthAsking = false;
    } else if (reply) {
      const isBareNo = reply.verdict === false && reply.answer.split(/\s+/).length <= 2;
      if (!isBareNo) yield* faceAsTold(errand, reply);
      const followed =
        !isBareNo && (yield* followWords(errand, reply.answer, () => sighted().length > 0));
      situation = followed ? 'led' : isBareNo ? 'lost' : 'puzzled';
    }
    reply = null;

    const [match, ...lookAlikes] = sighted();
    if (match) {
      const feedback = yield* errand.travel(
        'navigate_object',
        { detection: match.id },
        `The ${match.label} fits the goal.`,
      );
      ruledOut.add(match.id);
      if (feedback.outcome !== 'arrived') continue;
      const others = Math.max(lookAlikes.length, sighted().length);
      if (others === 0 || !errand.mayAsk) return { arrived: true, isNew: true };
      const question = `I have seen ${others + 1} that fit "${subject}". Is the one in front of me the right one?`;
      const answer = yield* errand.ask('target', question, 'They look alike.');
      if (answer.verdict === true && !answer.pointed) return { arrived: true, isNew: true };
      reply = answer.pointed || answer.verdict === null ? answer : null;
    } else if (errand.mayAsk && isWorthAsking) {
      reply = yield* askTheWay(errand, subject, situation);
      if (situation === 'led' && reply.verdict === true && !reply.pointed)
        return { arrived: true, isNew: true };
    } else {
      const frontier = errand.now.candidates.find(({ state }) => state === 'unexplored');
      if (!frontier)
        return { arrived: false, why: `"${subject}" is nowhere that the robot can reach and see.` };
      yield* errand.travel(
        'navigate_waypoint',
        { candidate: frontier.id },
        'The nearest floor not yet seen.',
      );
    }
  }
}

/** "Left" in an answer from the memory means the left of the robot that it was given to. */
function* faceAsTold(errand: Errand, { facing = 0 }: Reply): Steps<void> {
  const repeat = Math.round(Math.abs(facing) / STEP_DEGREES);
  const direction = facing > 0 ? 'left' : 'right';
  if (repeat > 0)
    yield* errand.call('move', { direction, repeat }, 'To face as the robot that asked did.');
}

function askTheWay(
  errand: Errand,
  subject: string,
  situation: 'lost' | 'led' | 'puzzled',
): Steps<Reply> {
  if (situation === 'led') {
    const question = `Have I reached "${subject}"? If not, which way is it from here?`;
    return errand.ask(
      'target',
      question,
      'The directions end here, and nothing in sight confirms it.',
    );
  }
  const question =
    situation === 'puzzled'
      ? `I could not follow that. Could you point at "${subject}" on the map, name a place near it, or say something like "left, then 5 m"?`
      : `${whyLost(errand, subject)} Could you point at it on the map, or tell me the way?`;
  return errand.ask('direction', question, 'It is neither in the memory nor in sight.');
}

function whyLost(errand: Errand, subject: string): string {
  if (lossesOf(errand).length > 0) return `"${subject}" is no longer where I remember it.`;
  const far = placeOutOfReach(errand.now.goal, errand.now.matchingPlaces);
  return far
    ? `The only "${subject}" that I know is on ${far.floor}, and no remembered route leads there. Is there one on this floor?`
    : `I don't know where "${subject}" is.`;
}

/** Whether a resumed task had been told "yes, you are there", and the robot still is. */
function wasJustConfirmed({ now: { history, pose } }: Errand): boolean {
  const last = history.at(-1);
  const reply = Reply.safeParse(last?.feedback).data;
  const isHere = last !== undefined && distance(last.pose, pose) < 0.5;
  return isHere && reply?.kind === 'target' && reply.verdict === true && !reply.pointed;
}

/** The stage's answers about where the goal is. */
const repliesSoFar = ({ now: { history, stage } }: Errand): { number: number; reply: Reply }[] =>
  history.slice(stage.firstDecision - 1).flatMap(({ number, feedback }) => {
    const reply = Reply.safeParse(feedback).data;
    return reply && !isAboutTheWay(reply.kind) ? [{ number, reply }] : [];
  });

/** A resumed task acts on the answer that it had just been given, or on a spot still pointed at. */
function replyBeforePause(errand: Errand): Reply | null {
  const { history } = errand.now;
  const replies = repliesSoFar(errand);
  const last = replies.at(-1);
  if (last?.number === history.length && !last.reply.verdict) return last.reply;
  return replies.findLast(({ reply }) => reply.pointed === 'map')?.reply ?? null;
}

/** Signs, and objects that are the only one of their kind: a second would make the name ambiguous. */
function landmarksPassed(
  { now: { goal, detections } }: Errand,
  goalName: string | undefined,
): string[] {
  const isGoal = (detection: DetectionNote): boolean =>
    goalName !== undefined && detectionsFor(goal, [detection]).length > 0;
  return [...Map.groupBy(detections, landmarkName).values()]
    .filter((alike) => alike.length === 1 || alike[0]!.text !== null)
    .map((alike) => alike[0]!)
    .filter((detection) => detection.isNewLandmark && !detection.hasNamesake && !isGoal(detection))
    .slice(0, MAX_LANDMARKS)
    .map(({ id }) => id);
}
