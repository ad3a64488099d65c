import { ownTurn } from '../geometry/turns.ts';
import type { Decision, Place } from '../api/records.ts';
import { distance } from '../geometry/pose.ts';
import { sharesWord } from '../memory/words.ts';
import { proposeCandidates } from '../perception/candidates.ts';
import { captureFrame, type Frame } from '../perception/frame.ts';
import { isSteady, labelOf, type Sighting } from '../perception/sightings.ts';
import { fromLiveCameras } from '../robot/robot.ts';
import type { TaskContext } from './context.ts';
import { illustrate } from './illustrate.ts';
import {
  landmarkName,
  type DetectionNote,
  type Observation,
  type PlaceNote,
} from './observation.ts';
import { recordPasses } from './passes.ts';
import { findPlaces, lastTime, nearbyPlaces, pastAnswers, placeNote } from './recall.ts';
import { repetitionWarning } from './repetition.ts';
import { couldBeLandmark, PASSING_RANGE } from './surroundings.ts';
import { recallThings } from './things.ts';
import { toolsOffered } from './tools/tools.ts';
import { relative } from './wording.ts';

/** How many of the places and detections that may be the goal are drawn on the map. */
const MARKED_ON_MAP = 5;
/** A place of its name this near to an object is that object's. */
const SAME_LANDMARK = 2;

/** Looks around, and gathers what the memory has on the goal and on this spot. */
export async function observe(
  context: TaskContext,
): Promise<{ observation: Observation; frames: () => Promise<Frame[]> }> {
  const { task, robot, memory, floorId, surroundings, progress, trace, profile } = context;
  context.traffic.update();
  await surroundings.look();
  // Before a question or a place, which the operator must find on the map.
  await surroundings.shareMap();
  await ownTurn();
  recordPasses(context);
  const { pose } = robot;
  const floor = memory.floors.get(floorId).name;
  const { decisions, questions, stages, messages } = memory.tasks.get(task.id);
  const history = memory.decisions.list(task.id);
  const index = stages.findIndex(({ status }) => status === 'pending');
  const { goal, photo } = stages[index]!;
  const [matching, nearby] = [findPlaces(context, goal), nearbyPlaces(context)];
  const note = (place: Place): PlaceNote => placeNote(context, place);

  await ownTurn();
  surroundings.doors.bar(progress.barredDoors);
  const soFar = {
    ...progress,
    trail: trace.trail,
    closedDoors: surroundings.doors.closed(),
    flights: profile === 'paper' ? [] : surroundings.flights,
  };
  const candidates = await proposeCandidates(
    surroundings.terrain,
    pose,
    surroundings.radius,
    soFar,
  );
  trace.show({ candidates });
  await ownTurn();

  const frames = once(async () => [
    ...(await fromLiveCameras(
      robot.cameras.map((camera) =>
        captureFrame(robot, camera, { justSeen: surroundings.justSeen }),
      ),
    )),
    ...surroundings.gathered,
  ]);
  const places = [...matching.slice(0, MARKED_ON_MAP), ...nearby].filter(
    (place) => place.floor === floor,
  );
  const detections = progress.sightings.map((sighting) => detectionNote(context, sighting, goal));
  const marked = progress.sightings
    .filter((_, i) => detections[i]!.mayBeGoal)
    .slice(-MARKED_ON_MAP);
  const observation: Observation = {
    goal,
    goalPhoto: photo === null ? null : memory.photos.jpeg(photo),
    goalPlaceId: memory.tasks.state(task.id).placeId,
    stage: { index, firstDecision: (history.findLast(endedStage)?.number ?? 0) + 1, all: stages },
    floor,
    pose,
    isOnStairs: surroundings.isOnStairs,
    stride: robot.stride,
    candidates: candidates.map((candidate) => ({ ...candidate, ...relative(pose, candidate) })),
    detections,
    things: recallThings(context, goal).map((thing) => ({
      ...detectionNote(context, thing, goal),
      isNewLandmark: false,
      seenAt: thing.seenAt,
    })),
    lastTime: lastTime(context, goal),
    matchingPlaces: matching.map(note),
    nearbyPlaces: nearby.map(note),
    answers: pastAnswers(context, goal),
    history,
    messages,
    messagesRead: progress.messagesRead,
    unfinishedJourney: progress.journey?.label ?? null,
    warning: profile === 'paper' ? null : repetitionWarning(history, messages),
    decisionsLeft: task.limits.decisions - decisions,
    questionsLeft: Math.max(0, task.limits.questions - questions),
    tools: toolsOffered(context),
    profile,
    pictures: once(async () =>
      illustrate(context, await frames(), {
        candidates,
        places,
        detections: marked,
        last: history.at(-1),
      }),
    ),
  };
  return { observation, frames };
}

const endedStage = ({ feedback }: Decision): boolean => feedback?.stage !== undefined;

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

function detectionNote(context: TaskContext, sighting: Sighting, goal: string): DetectionNote {
  const { robot, memory, floorId, surroundings, progress } = context;
  const { id, kind, colour, text } = sighting;
  const name = landmarkName(sighting);
  const inView = surroundings.inView.includes(sighting);
  const wasPassed = couldBeLandmark(sighting) && (text !== null || sighting.doubt < PASSING_RANGE);
  // Retired places count too: passing one again must not undo the operator's decision.
  const near = text === null ? { ...sighting, radius: SAME_LANDMARK } : undefined;
  const namesakes = wasPassed ? memory.places.named(floorId, name, near) : [];
  const isKnown =
    text === null
      ? namesakes.some((place) => distance(place, sighting) < SAME_LANDMARK)
      : namesakes.length > 0 ||
        progress.sightings.find((other) => other.text === text) !== sighting;
  return {
    id,
    kind,
    colour,
    text,
    label: labelOf(sighting),
    ...relative(robot.pose, sighting),
    inView,
    wasGlimpsed: !inView && !isSteady(sighting),
    isNewLandmark: wasPassed && !isKnown,
    hasNamesake: namesakes.length > 0,
    mayBeGoal: sharesWord(goal, name),
  };
}
