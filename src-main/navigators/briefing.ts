import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Decision, Feedback } from '../api/records.ts';
import type { DetectionNote, Observation, PlaceNote } from '../harness/observation.ts';
import { counted, metres, type Relative } from '../harness/wording.ts';
import { USUAL_STRIDE } from '../robot/robot.ts';

// How an observation is put into words, for models and outside agents alike.

const DETECTIONS_LISTED = { inView: 20, earlier: 20 };
const MESSAGES_REPEATED = 5;
const LONGEST_DESCRIPTION = 200;
/** A confidence above this is not worth a Navigator's attention. */
const UNSURE = 0.8;

/** As JSON, so that nothing that a person, a sign or a model wrote can pass for a line of ours. */
const quoted = (text: string): string => JSON.stringify(text);

function where({ distance, bearing }: Relative): string {
  if (distance < 0.3) return 'here';
  const turn = Math.abs(bearing);
  const side =
    turn < 5 ? 'ahead' : turn > 175 ? 'behind' : `${turn}° ${bearing > 0 ? 'left' : 'right'}`;
  return `${metres(distance)}, ${side}`;
}

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? [`${title}:`, ...lines.map((line) => `- ${line}`)] : [];

function placeLine({
  id,
  name,
  aliases,
  description,
  floor,
  objects,
  distance,
  bearing,
  isReachable,
  confidence,
  doubt,
}: PlaceNote): string {
  const position =
    distance === undefined
      ? `on another floor, ${quoted(floor)}${isReachable ? '' : ', with no known route to it'}`
      : where({ distance, bearing: bearing ?? 0 });
  const about = description === '' ? '' : `: ${quoted(description.slice(0, LONGEST_DESCRIPTION))}`;
  const near =
    objects.length === 0 ? '' : `; seen near it: ${quoted(objects.slice(0, 5).join(', '))}`;
  const also = aliases.length === 0 ? '' : `, also ${quoted(aliases.slice(0, 5).join(', '))}`;
  const sure =
    confidence < UNSURE ? `; ${Math.round(100 * confidence)}% likely to be still right` : '';
  const warning = doubt === null ? '' : `; IN DOUBT: ${quoted(doubt)}`;
  return `${id} ${quoted(name)}${also} (${position})${about}${near}${sure}${warning}`;
}

function detectionLine(detection: DetectionNote): string {
  const { id, kind, text, label, isNewLandmark } = detection;
  const name = text === null ? label : `${kind} ${quoted(text)}`;
  return `${id} ${name} (${where(detection)})${isNewLandmark ? ', a landmark not in the memory' : ''}`;
}

const CANDIDATE_KINDS = {
  open: 'open floor',
  doorway: 'just past a doorway or gap',
  frontier: 'floor',
  upstairs: 'stairs up: going there takes the whole flight',
  downstairs: 'stairs down: going there takes the whole flight',
  pointed: 'where the operator pointed',
};

const CANDIDATE_STATES = {
  unexplored: 'leads to unseen floor',
  new: 'seen but not visited',
  visited: 'visited',
};
const CANDIDATE_WAYS = {
  straight: null,
  roundabout: 'not in a straight line: see the map',
  'closed door': 'behind a closed door',
};

function candidateLine(spot: Observation['candidates'][number]): string {
  const state = spot.kind === 'pointed' ? null : CANDIDATE_STATES[spot.state];
  const notes = [CANDIDATE_KINDS[spot.kind], state, CANDIDATE_WAYS[spot.way]].filter(Boolean);
  return `${spot.id} (${where(spot)}) ${notes.join(', ')}`;
}

/** Whatever may be the goal comes first, so that it is never what is cut; then signs, then the nearest. */
function detectionLines(detections: DetectionNote[], most: number): string[] {
  const rank = ({ mayBeGoal, text, isNewLandmark }: DetectionNote): number =>
    mayBeGoal ? 0 : text !== null ? 1 : isNewLandmark ? 2 : 3;
  const lines = detections
    .toSorted((a, b) => rank(a) - rank(b) || a.distance - b.distance)
    .map(detectionLine);
  return lines.length > most ? [...lines.slice(0, most), `and ${lines.length - most} more`] : lines;
}

function lastTimeLines({ lastTime }: Observation): string[] {
  if (!lastTime) return [];
  const { start, arrived, summary, placeIds } = lastTime;
  const places = placeIds.length > 0 ? ` It remembered ${placeIds.join(', ')}.` : '';
  return [
    `An earlier task had this very goal. It began (${where(start)}) and ${arrived ? 'arrived' : 'did not arrive'}: ${quoted(summary)}${places}`,
  ];
}

/** How many of the oldest messages an observation leaves out. It always has every unread one. */
export const messagesRecapped = ({ messages, messagesRead }: Observation): number =>
  Math.max(0, Math.min(messagesRead, messages.length - MESSAGES_REPEATED));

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
  const otherPlaces = observation.nearbyPlaces.filter(
    ({ id }) => !matchingPlaces.some((place) => place.id === id),
  );
  const { stride } = observation;
  const heading = Math.round((pose.yaw * 180) / Math.PI);

  return [
    `Observation ${history.length + 1}. ${counted(observation.decisionsLeft, 'decision')} and ${counted(observation.questionsLeft, 'question')} left.`,
    describeGoal(observation),
    ...section(
      'Messages from the operator, oldest first',
      messages.slice(messagesRecapped(observation)).map(({ text }) => quoted(text)),
    ),
    ...(warning ? [`Warning: ${warning}`] : []),
    `The robot is at x ${pose.x.toFixed(1)}, y ${pose.y.toFixed(1)} on ${quoted(observation.floor)}, heading ${heading}° (0° is east, +x; 90° is north, +y).`,
    ...(observation.isOnStairs ? ['It is on stairs, so the map shows only what it sees now.'] : []),
    ...(isDeepStrictEqual(stride, USUAL_STRIDE)
      ? []
      : [`On this robot, each move is ${stride.metres} m or ${stride.degrees}°.`]),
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
        const places =
          note.placeIds.length > 0 ? ` That task remembered ${note.placeIds.join(', ')}.` : '';
        return `For the goal ${quoted(note.goal)}, a robot standing (${where(note)}) asked ${quoted(note.question)} Answer: ${quoted(note.answer)}${places}${note.isDisputed ? ' Another answer says otherwise.' : ''}`;
      }),
    ),
    ...lastTimeLines(observation),
    ...section(
      'Seen in earlier tasks, and may have moved since',
      observation.things.map(detectionLine),
    ),
    ...section('Candidates', candidates.map(candidateLine)),
    ...section(
      'Detected now',
      detectionLines(
        detections.filter(({ inView }) => inView),
        DETECTIONS_LISTED.inView,
      ),
    ),
    ...section(
      'Detected earlier in this task',
      detectionLines(
        detections.filter(({ inView }) => !inView),
        DETECTIONS_LISTED.earlier,
      ),
    ),
  ].join('\n');
}

/** The parts of feedback that its message does not give. */
const Details = z.object({
  places: z.array(z.custom<PlaceNote>()).default([]),
  dialogue: z.array(z.object({ question: z.string(), answer: z.string().default('') })).default([]),
  routes: z
    .array(z.object({ metres: z.number(), seconds: z.number(), arrived: z.boolean() }))
    .default([]),
  place: z.custom<PlaceNote>().optional(),
  evidence: z.array(z.object({ at: z.string(), detail: z.string() })).default([]),
  lastSeen: z.string().nullish(),
});

export function describeFeedback(feedback: Feedback): string {
  const { places, place, dialogue, routes, evidence, lastSeen } = Details.parse(feedback);
  const next =
    feedback.outcome === 'door_closed' ? ' Ask with the kind "door", or look for a way round.' : '';
  const lines = [
    ...[...places, ...(place ? [place] : [])].map(placeLine),
    ...(lastSeen ? [`Last seen ${lastSeen}`] : []),
    ...evidence.map(({ at, detail }) => `Found on ${at.slice(0, 10)}: ${quoted(detail)}`),
    ...dialogue.map(
      ({ question, answer }) => `Asked ${quoted(question)} Answer: ${quoted(answer)}`,
    ),
    ...routes.map(
      (route) =>
        `A route of ${route.metres} m took ${route.seconds} s${route.arrived ? '' : ' and did not arrive'}`,
    ),
  ];
  return [
    `[${feedback.outcome}] ${feedback.message}${next}`,
    ...lines.map((line) => `- ${line}`),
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
