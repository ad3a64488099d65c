import type { Decision, HelpRequest, Task } from '../api/records.ts';
import type { Replay, Stretch } from '../api/replay-methods.ts';
import { boundsOf } from '../geometry/bounds.ts';
import { distance } from '../geometry/pose.ts';
import type { Memory } from '../memory/memory.ts';
import type { RecordedPose, TakenView } from '../memory/recordings.ts';
import { rounded, Timeline, type Beat } from './timeline.ts';

/** Seconds for which each is shown at least. */
const HOLD = { decision: 0.6, words: 2 };
/** How a robot is taken to have moved between decisions that have no recording. */
const GUESSED = { speed: 0.5, leastSeconds: 0.3, mostSeconds: 10 };
const PLACES = { metresAround: 8, most: 150 };

const beatAt = (at: number, more?: Pick<Beat, 'driven' | 'hold'>): Beat => ({
  at,
  time: 0,
  ...more,
});

/** Gathers all that the memory has of a task, and puts it on one clock. */
export function replayOf(memory: Memory, id: string): Replay {
  const task = memory.tasks.get(id);
  const { floorId, ...robot } = memory.tasks.setting(id);
  const decisions = memory.decisions.list(id);
  const questions = task.stages.flatMap((_, stage) => memory.dialogue.ofStage(id, stage));
  const recorded = memory.recordings.poses(id);
  const isRecorded =
    recorded.some(({ seconds }) => seconds !== null) ||
    (recorded.length > 0 && decisions.every(({ pose }) => distance(pose, recorded[0]!) < 0.05));
  const poses = isRecorded ? recorded : guessedPoses(decisions, recorded, floorId);

  const posed = poses.map(({ at, seconds }) => beatAt(at, { driven: seconds ?? 0 }));
  const decided = decisions.map(({ startedAt }) => beatAt(startedAt, { hold: HOLD.decision }));
  const asked = questions.map(({ askedAt }) => beatAt(askedAt, { hold: HOLD.words }));
  const answered = questions.map(
    ({ answer }) => answer && beatAt(answer.answeredAt, { hold: HOLD.words }),
  );
  const sent = task.messages.map(({ sentAt }) => beatAt(sentAt, { hold: HOLD.words }));
  const replies = answered.filter((beat) => beat !== null);
  const beats = [posed, decided, asked, replies, sent].flat();
  const lastAt = beats.reduce((last, { at }) => Math.max(last, at), task.createdAt);
  const timeline = new Timeline([...beats, beatAt(Math.max(lastAt, task.endedAt ?? 0))]);

  const ends = endsOf(decided, timeline, new Set([...replies, ...posed.filter(isMotion)]));
  const track = trackOf(memory, poses, posed);
  const floors = [...new Set(poses.map((pose) => pose.floorId))].map((id) => memory.floors.get(id));
  return {
    task,
    robot,
    duration: timeline.duration,
    isRecorded,
    recordedViews: memory.recordings.count(id).views,
    floors,
    track,
    clock: timeline.clock,
    waits: timeline.waits,
    decisions: decisions.map((decision, i) => ({
      ...decision,
      time: decided[i]!.time,
      endTime: ends[i]!,
    })),
    questions: questions.map((question, i) => {
      const { time } = asked[i]!;
      const next = timeline.beats.find((beat) => beat.time > time);
      return { ...question, time, endTime: (answered[i] ?? next)?.time ?? time };
    }),
    messages: task.messages.map((message, i) => ({ ...message, time: sent[i]!.time })),
    cameras: camerasOf(viewsOf(memory, task, questions), timeline),
    places: floors.flatMap((floor) => {
      const way = track.flatMap((stretch) => (stretch.floor === floor.name ? stretch.poses : []));
      const bounds = boundsOf(way, PLACES.metresAround);
      const places = memory.recordings
        .placeIds(id, floor.id, bounds, PLACES.most)
        .map((placeId) => memory.places.get(placeId));
      const times = timeline.timesOf(places.map(({ createdAt }) => createdAt));
      return places.map((place, i) => ({ ...place, time: times[i]! }));
    }),
  };
}

const isMotion = ({ driven }: Beat): boolean => Boolean(driven);

/** A decision lasts until the last of the motion and the answers that came before the next one. */
function endsOf(decided: Beat[], { beats }: Timeline, effects: Set<Beat>): number[] {
  const ends = new Map(decided.map((beat) => [beat, beat.time]));
  let present: Beat | undefined;
  for (const beat of beats) {
    if (ends.has(beat)) present = beat;
    else if (present && effects.has(beat)) ends.set(present, beat.time);
  }
  return [...ends.values()];
}

/** For a task with no recording. `starts` are what is left of one, and say which floor the robot was on. */
function guessedPoses(
  decisions: Decision[],
  starts: RecordedPose[],
  firstFloorId: string | null,
): RecordedPose[] {
  const poses: RecordedPose[] = [];
  for (const { pose, startedAt: at } of decisions) {
    const floorId = starts.findLast((start) => start.at <= at)?.floorId ?? firstFloorId;
    if (floorId === null) continue;
    const last = poses.at(-1);
    const metres = last?.floorId === floorId ? distance(last, pose) : null;
    const seconds =
      metres === null
        ? null
        : Math.min(GUESSED.mostSeconds, Math.max(GUESSED.leastSeconds, metres / GUESSED.speed));
    poses.push({ ...pose, floorId, seconds, at });
  }
  return poses;
}

function trackOf(memory: Memory, poses: RecordedPose[], beats: Beat[]): Stretch[] {
  const track: Stretch[] = [];
  poses.forEach(({ floorId, x, y, yaw, seconds }, i) => {
    // A clock that was put back must not have the robot go back in time.
    const time = Math.max(beats[i]!.time, track.at(-1)?.poses.at(-1)?.time ?? 0);
    if (seconds === null || poses[i - 1]?.floorId !== floorId)
      track.push({ floor: memory.floors.get(floorId).name, poses: [] });
    const stretch = track.at(-1)!.poses;
    const [last, setOff] = [stretch.at(-1), rounded(time - (seconds ?? 0))];
    // Or it would creep towards this pose all through a wait.
    if (last && setOff > last.time) stretch.push({ ...last, time: setOff });
    stretch.push({ x, y, yaw, time });
  });
  return track;
}

/** What a Navigator was shown has marks drawn on it, so it stands in only where nothing was recorded. */
function viewsOf(memory: Memory, { id }: Task, questions: HelpRequest[]): TakenView[] {
  const recorded = memory.recordings.views(id);
  return [
    ...(recorded.length > 0 ? recorded : memory.decisions.views(id)),
    ...questions.flatMap(({ views, askedAt }) => views.map((view) => ({ ...view, at: askedAt }))),
  ].sort((a, b) => a.at - b.at);
}

function camerasOf(views: TakenView[], timeline: Timeline): Replay['cameras'] {
  const times = timeline.timesOf(views.map(({ at }) => at));
  const timed = views.map(({ hash, camera }, i) => ({ hash, camera, time: times[i]! }));
  const byCamera = Map.groupBy(timed, ({ camera }) => camera.toLowerCase());
  return [...byCamera].map(([name, views]) => ({ name, views }));
}
