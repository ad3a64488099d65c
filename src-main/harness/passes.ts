import { distance } from '../geometry/pose.ts';
import { isAdverse } from '../memory/staleness/belief.ts';
import type { Present } from '../memory/staleness/review.ts';
import { subjectAmong } from '../memory/staleness/survey.ts';
import type { TaskContext } from './context.ts';
import { objectsAt, surveyAt } from './evidence.ts';
import { fateOf, reportOn } from './findings.ts';
import type { Pass } from './lookout.ts';

/** Something seen in passing is taken for what a place is about only if it is this near to the place. */
const AT_THE_PLACE = 1.8;

/** Stores what the task has found at the places that it came near. Never called while the robot drives. */
export function recordPasses(context: TaskContext): void {
  context.memory.together(() => {
    for (const pass of context.surroundings.lookout.passes) {
      if (!pass.subject) lookForSubject(pass, context);
      record(pass, context);
    }
  });
}

function record(pass: Pass, context: TaskContext): void {
  const { memory, task, traffic, progress } = context;
  const report = reportOn(pass, progress.sightings);
  const json = JSON.stringify(report);
  if (!report || (json === pass.recorded && pass.photos.length === 0)) return;
  const place = memory.places.get(pass.site.id);
  if (place.status !== 'active') return;
  const isNews = json !== pass.recorded;
  if (isNews) memory.beliefs.add(place, { ...report, taskId: task.id, robotId: traffic.me.id });
  const isOfInterest = isAdverse(report.finding) || place.doubt !== null;
  const isBlind = report.isVisit && context.robot.cameras.length === 0 && isNews;
  if (isOfInterest && (pass.photos.length > 0 || isBlind))
    memory.review.show(place.id, presentOf(pass, place.objects, context));
  Object.assign(pass, { recorded: json, photos: [] });
}

/** The detector may have missed it when the place was made, or a person made the place. */
function lookForSubject({ site }: Pass, { memory, surroundings }: TaskContext): void {
  const near = surroundings.sightings.filter((seen) => distance(seen, site) < AT_THE_PLACE);
  if (!subjectAmong(site.name, near)) return;
  const survey = surveyAt(site, site.name, surroundings);
  const subject = subjectAmong(site.name, survey.landmarks);
  if (!subject || distance(subject, site) >= AT_THE_PLACE) return;
  memory.surveys.learn(site, { ...survey, isFromVisit: false, outline: null });
  surroundings.lookout.passOf(site);
}

/** What the robot saw, with what it had no look at left as it was. */
function presentOf(pass: Pass, objects: readonly string[], { surroundings }: TaskContext): Present {
  const { site, survey: old, tallies, photos } = pass;
  const landmarksThatWere = (...fates: ReturnType<typeof fateOf>[]) =>
    tallies.filter((tally) => fates.includes(fateOf(tally, pass))).map(({ landmark }) => landmark);
  const missing = landmarksThatWere('gone', 'undetected').map(({ label }) => label);
  const fresh = surveyAt(site, site.name, surroundings);
  return {
    survey: {
      ...fresh,
      landmarks: [...fresh.landmarks, ...landmarksThatWere(null)],
      outline: fresh.outline ?? old?.outline ?? null,
    },
    objects: [
      ...new Set([
        ...objectsAt(site, surroundings),
        ...objects.filter((label) => !missing.includes(label)),
      ]),
    ],
    photos,
  };
}
