import type { Decision, Feedback } from '../api/records.ts';
import type { DetectionNote, Observation, PlaceNote } from '../harness/observation.ts';
import { counted, metres, type Relative } from '../harness/wording.ts';

// How an observation is put into words, for models and outside agents alike.

const DETECTIONS_LISTED = { inView: 20, earlier: 15 };
const LONGEST_DESCRIPTION = 200;

/** As JSON, so that nothing that a person, a sign or a model wrote can pass for a line of ours. */
const quoted = (text: string): string => JSON.stringify(text);

function where({ distance, bearing }: Relative): string {
  if (distance < 0.3) return 'here';
  const side =
    Math.abs(bearing) < 5 ? 'ahead' : `${Math.abs(bearing)}° ${bearing > 0 ? 'left' : 'right'}`;
  return `${metres(distance)}, ${side}`;
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${title}:`, ...lines.map((line) => `- ${line}`)] : [];

function placeLine({ id, name, description, floor, distance, bearing }: PlaceNote): string {
  const position =
    distance === undefined
      ? `on another floor, ${quoted(floor)}`
      : where({ distance, bearing: bearing ?? 0 });
  const about = description === '' ? '' : `: ${quoted(description.slice(0, LONGEST_DESCRIPTION))}`;
  return `${id} ${quoted(name)} (${position})${about}`;
}

function detectionLine(detection: DetectionNote): string {
  const { id, kind, text, label, isNewLandmark } = detection;
  const name = text === null ? label : `${kind} ${quoted(text)}`;
  return `${id} ${name} (${where(detection)})${isNewLandmark ? ', new landmark' : ''}`;
}

const CANDIDATE_KINDS = {
  open: 'open floor',
  doorway: 'just past a doorway or gap',
  frontier: 'the edge of what has been seen',
  pointed: 'where the operator pointed',
};

/** The goal, and its place among the task's others. */
export function describeGoal({ goal, goalPhoto, goalPlaceId, stage }: Observation): string {
  const list = stage.all.map(
    ({ goal, status }, index) => `${quoted(goal)} (${index === stage.index ? 'now' : status})`,
  );
  return [
    `Goal: ${quoted(goal)}`,
    ...(goalPhoto
      ? [
          'The operator gave a photo of the goal, labelled "goal". Go to the very thing that it shows.',
        ]
      : []),
    ...(goalPlaceId ? [`The operator chose the place ${goalPlaceId} as this goal.`] : []),
    ...(list.length > 1 ? [`The task's goals, in order: ${list.join(', ')}`] : []),
  ].join('\n');
}

export function describeObservation(observation: Observation): string {
  const { pose, candidates, detections, matchingPlaces, history, messages, warning } = observation;
  const nearest = (inView: boolean): DetectionNote[] =>
    detections
      .filter((detection) => detection.inView === inView)
      .sort((a, b) => a.distance - b.distance);
  const earlier = nearest(false);
  const signsFirst = [
    ...earlier.filter(({ text }) => text !== null),
    ...earlier.filter(({ text }) => text === null),
  ];
  const otherPlaces = observation.nearbyPlaces.filter(
    ({ id }) => !matchingPlaces.some((place) => place.id === id),
  );
  const heading = Math.round((pose.yaw * 180) / Math.PI);

  return [
    `Observation ${history.length + 1}. ${counted(observation.decisionsLeft, 'decision')} and ${counted(observation.questionsLeft, 'question')} left.`,
    describeGoal(observation),
    ...section(
      'Messages from the operator, oldest first',
      messages.slice(-5).map(({ text }) => quoted(text)),
    ),
    ...(warning ? [`Warning: ${warning}`] : []),
    `The robot is at x ${pose.x.toFixed(1)}, y ${pose.y.toFixed(1)} on ${quoted(observation.floor)}, heading ${heading}° (0° is east, +x; 90° is north, +y).`,
    ...(observation.unfinishedJourney
      ? [`Unfinished journey to ${observation.unfinishedJourney}: resume_navigation goes on.`]
      : []),
    ...(matchingPlaces.length > 0
      ? section('Remembered places that share words with the goal', matchingPlaces.map(placeLine))
      : ['No remembered place shares a word with the goal.']),
    ...section('Other places nearby', otherPlaces.map(placeLine)),
    ...section(
      'Answers from earlier tasks',
      observation.answers.map((note) => {
        const places = note.placeIds.length > 0 ? ` It led to ${note.placeIds.join(', ')}.` : '';
        return `Asked for the goal ${quoted(note.goal)} (${where(note)}): ${quoted(note.question)} Answer: ${quoted(note.answer)}${places}`;
      }),
    ),
    ...section(
      'Candidates',
      candidates.map(
        (spot) =>
          `${spot.id} (${where(spot)}) ${CANDIDATE_KINDS[spot.kind]}${spot.kind === 'pointed' ? '' : `, ${spot.state}`}`,
      ),
    ),
    ...section('Detected now', nearest(true).slice(0, DETECTIONS_LISTED.inView).map(detectionLine)),
    ...section(
      'Detected earlier in this task',
      signsFirst.slice(0, DETECTIONS_LISTED.earlier).map(detectionLine),
    ),
  ].join('\n');
}

/** A call's whole result. What the message already says is not repeated. */
export function describeFeedback({ outcome, message, ...fields }: Feedback): string {
  const { places, place, dialogue, routes, lastSeen, lastVisited } = fields;
  const details = place ? { place, dialogue, routes, lastSeen, lastVisited } : undefined;
  return [
    `${outcome}: ${message}`,
    ...((places ?? []) as PlaceNote[]).map((found) => `- ${placeLine(found)}`),
    ...(details ? [JSON.stringify(details)] : []),
  ].join('\n');
}

/** One line, for recounting a task to a Navigator that did not see it or no longer has it in view. */
export function recount({ number, summary, pose, feedback }: Decision): string {
  const result = feedback ? `${feedback.outcome}: ${feedback.message}` : 'under way';
  return `${number}. From x ${pose.x.toFixed(1)}, y ${pose.y.toFixed(1)}: ${summary} → ${result}`.replace(
    /\s+/g,
    ' ',
  );
}
