import { answerInWords, trailsAt, waitInWords, whereaboutsAt } from '../../api/playhead.ts';
import type { PackedGrid } from '../../api/records.ts';
import type { Replay } from '../../api/replay-methods.ts';
import { unpackGrid } from '../../geometry/packed-grid.ts';
import { simplifyPath } from '../../geometry/path.ts';
import type { Point, Pose } from '../../geometry/pose.ts';
import { coarsened, shadesBetween } from '../coarse-map.ts';
import { wentWell, type Studio } from '../script.ts';
import {
  LEVELS,
  LINE_STRIP,
  UINT8,
  type Content,
  type Entity,
  type SchemaName,
  type Time,
} from './schemas.ts';

/** Cells. A viewer holds a map as one texture. */
const LONGEST_MAP_SIDE = 2048;
/** Each holds the whole path so far, since a viewer that seeks reads only a topic's last message. */
const PATH_UPDATES = { most: 300, leastSeconds: 0.5 };
const SHADES = shadesBetween([255, 255, 255], [60, 68, 84]);
const BLUE = { r: 0.18, g: 0.36, b: 0.92, a: 1 };
const GREEN = { r: 0.04, g: 0.45, b: 0.34, a: 1 };
const MAP = 'map';

/** Its content is made only as it is written, so that one picture at a time is in memory. */
export interface Message<Name extends SchemaName = SchemaName> {
  topic: string;
  schema: Name;
  time: number;
  content: (timestamp: Time) => Content<Name> | null;
}

const message = <Name extends SchemaName>(
  topic: string,
  schema: Name,
  time: number,
  content: Message<Name>['content'],
): Message => ({ topic, schema, time, content });

const poseOf = ({ x, y, yaw = 0 }: Point & Partial<Pose>, z = 0) => ({
  position: { x, y, z },
  orientation: { x: 0, y: 0, z: Math.sin(yaw / 2), w: Math.cos(yaw / 2) },
});

/** Every message of a task, in order. The frame `map` is that of the floor that the robot is on. */
export const messagesOf = (studio: Studio): Message[] =>
  [poses, maps, paths, places, images, decisions, dialogue]
    .flatMap((kind) => kind(studio))
    .sort((a, b) => a.time - b.time);

function poses({ replay }: Studio): Message[] {
  return replay.track
    .flatMap((stretch) => stretch.poses)
    .flatMap(({ time, ...where }) => {
      const pose = poseOf(where);
      return [
        message('/tf', 'foxglove.FrameTransform', time, (timestamp) => ({
          timestamp,
          parent_frame_id: MAP,
          child_frame_id: 'base_link',
          translation: pose.position,
          rotation: pose.orientation,
        })),
        message('/pose', 'foxglove.PoseInFrame', time, (timestamp) => ({
          timestamp,
          frame_id: MAP,
          pose,
        })),
      ];
    });
}

const arrivals = ({ track }: Replay): { floor: string; time: number }[] =>
  track
    .filter(({ floor }, i) => floor !== track[i - 1]?.floor)
    .map(({ floor, poses }) => ({ floor, time: poses[0]!.time }));

function maps({ replay, maps }: Studio): Message[] {
  return arrivals(replay).flatMap(({ floor, time }) => {
    const map = maps.get(floor);
    return map ? message('/map', 'foxglove.Grid', time, (timestamp) => gridOf(map, timestamp)) : [];
  });
}

/** As red, green, blue and alpha, which a viewer shows as they are without being told to. */
function gridOf(map: PackedGrid, timestamp: Time): Content<'foxglove.Grid'> {
  const stride = Math.ceil(Math.max(map.width, map.height) / LONGEST_MAP_SIDE);
  const { width, resolution, origin, cells } = coarsened(unpackGrid(map), stride);
  const data = Buffer.alloc(4 * cells.length);
  cells.forEach((occupancy, cell) => {
    if (occupancy < 0) return;
    data.set(SHADES[occupancy]!, 4 * cell);
    data[4 * cell + 3] = 255;
  });
  return {
    timestamp,
    frame_id: MAP,
    pose: poseOf(origin, -0.01),
    column_count: width,
    cell_size: { x: resolution, y: resolution },
    row_stride: 4 * width,
    cell_stride: 4,
    fields: ['red', 'green', 'blue', 'alpha'].map((name, offset) => ({
      name,
      offset,
      type: UINT8,
    })),
    data: data.toString('base64'),
  };
}

/** One entity, which replaces the topic's last. */
function scene(topic: string, time: number, parts: () => Partial<Entity>): Message {
  const lasting = { id: topic, frame_id: MAP, lifetime: { sec: 0, nsec: 0 }, frame_locked: true };
  const unused = { metadata: [], arrows: [], cubes: [], cylinders: [], triangles: [], models: [] };
  return message(topic, 'foxglove.SceneUpdate', time, (timestamp) => ({
    deletions: [],
    entities: [{ timestamp, ...lasting, ...unused, lines: [], spheres: [], texts: [], ...parts() }],
  }));
}

function paths({ replay }: Studio): Message[] {
  if (replay.track.length === 0) return [];
  const step = Math.max(PATH_UPDATES.leastSeconds, replay.duration / PATH_UPDATES.most);
  const regular = Array.from({ length: Math.ceil(replay.duration / step) }, (_, i) => i * step);
  const style = { type: LINE_STRIP, thickness: 0.05, scale_invariant: false, color: BLUE };
  return [...regular, replay.duration].map((time) =>
    scene('/path', time, () => ({
      lines: trailsAt(replay, whereaboutsAt(replay, time)!.floor, time).map((trail) => ({
        ...style,
        pose: poseOf({ x: 0, y: 0 }, 0.02),
        points: simplifyPath(trail, 0.01).map(({ x, y }) => ({ x, y, z: 0 })),
        colors: [],
        indices: [],
      })),
    })),
  );
}

function places({ replay }: Studio): Message[] {
  const changes = new Set([...arrivals(replay), ...replay.places].map(({ time }) => time));
  const size = { x: 0.2, y: 0.2, z: 0.2 };
  const type = { billboard: true, font_size: 13, scale_invariant: true, color: GREEN };
  return [...changes].map((time) =>
    scene('/places', time, () => {
      const { floor } = whereaboutsAt(replay, time)!;
      const known = replay.places.filter((place) => place.floor === floor && place.time <= time);
      return {
        spheres: known.map((place) => ({ pose: poseOf(place, 0.1), size, color: GREEN })),
        texts: known.map((place) => ({ ...type, pose: poseOf(place, 0.5), text: place.name })),
      };
    }),
  );
}

function images({ replay, photo }: Studio): Message[] {
  return replay.cameras.flatMap(({ name, views }) => {
    const frame_id = name.replace(/[^\p{L}\p{N}]+/gu, '_');
    return views.map(({ time, hash }) =>
      message(`/camera/${frame_id}/compressed`, 'foxglove.CompressedImage', time, (timestamp) => {
        const jpeg = photo(hash);
        return jpeg && { timestamp, frame_id, format: 'jpeg', data: jpeg.toString('base64') };
      }),
    );
  });
}

const logTo =
  (topic: string) =>
  (time: number, name: string, text: string, level = LEVELS.info): Message =>
    message(topic, 'foxglove.Log', time, (timestamp) => ({
      ...{ timestamp, level, name, message: text, file: '', line: 0 },
    }));

function decisions({ replay }: Studio): Message[] {
  const { task, waits, duration } = replay;
  const log = logTo('/decisions');
  const ending = task.status === 'failed' ? LEVELS.error : LEVELS.info;
  return [
    log(0, 'goal', task.goal),
    ...replay.decisions.flatMap(({ number, tool, summary, reasoning, feedback, time, endTime }) => {
      const chosen = log(time, tool, `${number}. ${summary}${reasoning ? ` (${reasoning})` : ''}`);
      if (!feedback) return [chosen];
      const level = wentWell(feedback) ? LEVELS.info : LEVELS.warning;
      return [chosen, log(endTime, feedback.outcome, feedback.message, level)];
    }),
    ...waits.map(({ time, seconds }) => log(time, 'replay', `Skipping ${waitInWords(seconds)}`)),
    log(duration, task.status, task.reason ?? '', ending),
  ];
}

function dialogue({ replay }: Studio): Message[] {
  const log = logTo('/dialogue');
  return [
    ...replay.questions.flatMap(({ question, answer, time, endTime }) => [
      log(time, replay.robot.name, question, LEVELS.warning),
      ...(answer ? [log(endTime, answer.author, answerInWords(answer))] : []),
    ]),
    ...replay.messages.map(({ time, text }) => log(time, 'Operator', text)),
  ];
}
