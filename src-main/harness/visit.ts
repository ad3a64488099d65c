import { z } from 'zod';
import type { Feedback, Place } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import { isAdverse, type Report } from '../memory/staleness/belief.ts';
import { projector } from '../perception/projection.ts';
import { labelOf } from '../perception/sightings.ts';
import { picturesOf, type Picture } from '../robot/robot.ts';
import type { TaskContext } from './context.ts';
import { surveyAt } from './evidence.ts';
import { reportOn } from './findings.ts';
import type { Pass } from './lookout.ts';
import { travel } from './motion/journey.ts';
import { recordPasses } from './passes.ts';
import { besideFurniture, furnitureOf, outOfReach, type Beside } from './place-subject.ts';
import type { Destination } from './progress.ts';
import { rounded } from './wording.ts';

/** What arriving at a place adds to the feedback. */
export const Visit = z.object({
  placeId: z.string(),
  /** What the robot found there, in words. */
  found: z.string(),
  /** False if it saw nothing that says whether the place is still right. */
  couldTell: z.boolean(),
  /** The name of what the place is about, if that is no longer there. */
  gone: z.string().nullable(),
  /** The detection of what the place is about, if that turns out not to be within reach of it. */
  shortOf: z.string().optional(),
});
export type Visit = z.infer<typeof Visit>;

/** A journey that, if it is to a place, ends with a look at whether the place is still right. */
export async function visit(context: TaskContext, destination: Destination): Promise<Feedback> {
  const { memory, surroundings } = context;
  if (!destination.placeId) return travel(context, destination);
  const first = memory.places.resolve(destination.placeId);
  const furniture = furnitureOf(first, context);
  const anyWillDo = destination.lookFor !== undefined;
  const beside = furniture && besideFurniture(first, furniture, anyWillDo, context);
  const { feedback, isBeside } = await goTo(first, destination, beside, context);
  const place = memory.places.resolve(first.id);
  if (feedback.obstacle === true) {
    surroundings.lookout.passOf(place).end = { blockedBy: feedback.message };
    recordPasses(context);
  }
  if (feedback.outcome !== 'arrived') return feedback;
  if (surroundings.isOnStairs) {
    const message = `The robot is on stairs, above or below ${destination.label}.`;
    return { ...feedback, outcome: 'blocked', message };
  }

  memory.places.markVisited(place.id);
  const { pass, report } = await inspect(place, isBeside, context);
  const { finding, detail, elsewhere } = report;
  const found = [detail, elsewhere].filter(Boolean).join(' ');
  const isInDoubt = memory.beliefs.assess(place).doubt !== null;
  // One missed detection is only that, until others have put the place in doubt.
  const hasGone = finding === 'gone' || (isInDoubt && ['undetected', 'unread'].includes(finding));
  const subject = hasGone ? pass.subject?.landmark : undefined;
  const beyond = furniture && !hasGone ? outOfReach(place, furniture, context) : undefined;
  const notes = [
    isAdverse(finding) && found,
    isInDoubt && `${place.id} is up for review.`,
    beyond && `${beyond.id} ${labelOf(beyond)} may not be within reach of here.`,
  ];
  return {
    ...feedback,
    message: [feedback.message, ...notes].filter(Boolean).join(' '),
    ...({
      placeId: place.id,
      found,
      couldTell: finding !== 'reached',
      gone: subject ? (subject.text ?? subject.kind) : null,
      shortOf: beyond?.id,
    } satisfies Visit),
  };
}

/** An operator may move the place, or merge it into another, while the robot drives. */
async function goTo(
  first: Place,
  destination: Destination,
  beside: Beside | undefined,
  context: TaskContext,
): Promise<{ feedback: Feedback; isBeside: boolean }> {
  let isBeside = false as boolean;
  const feedback = await travel(context, destination, async () => {
    const place = context.memory.places.resolve(first.id);
    const spot = distance(place, first) === 0 ? await beside?.spot() : null;
    isBeside = Boolean(spot);
    const { x, y, yaw } = spot ?? place;
    return { x, y, yaw, placeId: place.id };
  });
  if (feedback.outcome !== 'arrived' || !isBeside || (await beside?.holds()))
    return { feedback, isBeside };
  const rest = await goTo(first, destination, undefined, context);
  const travelled = rounded((feedback.travelled ?? 0) + (rest.feedback.travelled ?? 0));
  return { ...rest, feedback: { ...rest.feedback, travelled } };
}

async function inspect(
  place: Place,
  isBeside: boolean,
  context: TaskContext,
): Promise<{ pass: Pass; report: Report }> {
  const { robot, memory, surroundings, progress, signal } = context;
  await surroundings.look();
  const survey = surveyAt(place, place.name, surroundings);
  const pass = surroundings.lookout.passOf(place);
  pass.end = { offBy: isBeside ? 0 : distance(robot.pose, place), outline: survey.outline };
  const report = reportOn(pass, progress.sightings)!;
  if (isAdverse(report.finding) || place.doubt !== null) {
    const photos = likeItsOwn(await picturesOf(robot), place, pass);
    Object.assign(pass, { photos, photoRange: 0 });
  }
  signal.throwIfAborted();
  recordPasses(context);
  const missed = report.finding === 'gone' || place.doubt !== null;
  if (survey.landmarks.length > 0 || survey.outline)
    memory.surveys.learn(place, survey, { missed });
  return { pass, report };
}

/** The robot stands as it did for the place's own photos, unless the only one was taken in passing. */
function likeItsOwn(pictures: Picture[], { photos }: Place, { subject }: Pass): Picture[] {
  const facing = pictures.filter((picture) => subject && projector(picture)(subject.landmark));
  return photos.length <= 1 && facing.length > 0 ? facing.slice(0, 1) : pictures;
}
